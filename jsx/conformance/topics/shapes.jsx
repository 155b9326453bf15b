// Coordinates, shapes, bounds and transforms.

fact({
  name: "y-grows-upward",
  grade: "measured",
  says:
    "Rectangles are [left, top, right, bottom] with y up, and a document made by a script has its origin at the " +
    "bottom-left.",
  steps: [
    function (t) {
      t.equal("artboard", t.doc.artboards[0].artboardRect, [0, 400, 600, 0]);
      t.equal("rectangle", t.layer.pathItems.rectangle(80, 10, 50, 20).geometricBounds, [10, 80, 60, 60]);
    }
  ]
});

fact({
  name: "origin-of-documents-made-by-hand",
  grade: "documented",
  says: "A document made in the New dialog has its origin at the artboard's top-left.",
  notAsserted: "A script cannot make one without showing the dialog."
});

fact({
  name: "artboard-coordinates-only-move-the-origin",
  grade: "measured",
  says: "In artboard coordinates the origin is the artboard's top-left, and y still grows upward.",
  steps: [
    function (t) {
      var shape = box(t.layer, [10, 80, 60, 60]);
      app.coordinateSystem = CoordinateSystem.ARTBOARDCOORDINATESYSTEM;
      t.equal("bounds", shape.geometricBounds, [10, -320, 60, -340]);
      t.equal("artboard", t.doc.artboards[0].artboardRect, [0, 0, 600, -400]);
    }
  ]
});

fact({
  name: "coordinate-system-between-calls",
  grade: "unconfirmed",
  says: "Sources disagree on whether app.coordinateSystem lasts from one evaluation to the next.",
  notAsserted:
    "It would leave the setting changed while the user can work. The runtime sets and restores it in every call."
});

fact({
  name: "shape-arguments-and-defaults",
  grade: "documented",
  says: "Rectangles and ellipses take top, left, width, height. A polygon has 8 sides and a star 5 points by default.",
  steps: [
    function (t) {
      var shapes = t.layer.pathItems;
      t.equal("ellipse", shapes.ellipse(300, 100, 200, 80).geometricBounds, [100, 300, 300, 220]);
      t.equal("rounded", shapes.roundedRectangle(300, 100, 200, 80).geometricBounds, [100, 300, 300, 220]);
      t.equal("polygon anchors", shapes.polygon(200, 200, 50).pathPoints.length, 8);
      t.equal("star anchors", shapes.star(200, 200, 50, 20).pathPoints.length, 10);
    }
  ]
});

fact({
  name: "ellipse-anchor-order",
  grade: "measured",
  says: "An ellipse's anchors run left, top, right, bottom.",
  steps: [
    function (t) {
      var anchors = pluck(t.layer.pathItems.ellipse(300, 100, 200, 100).pathPoints, "anchor");
      t.equal("anchors", anchors, [[100, 250], [200, 300], [300, 250], [200, 200]]);
    }
  ]
});

fact({
  name: "polygon-anchor-order",
  grade: "measured",
  says: "Polygons run counter-clockwise, from the top vertex or from the right end of a flat top.",
  steps: [
    function (t) {
      var even = pluck(t.layer.pathItems.polygon(200, 300, 50, 6).pathPoints, "anchor");
      t.equal("hexagon", even.slice(0, 2), [[225, 343.301], [175, 343.301]]);
      var odd = pluck(t.layer.pathItems.polygon(200, 300, 50, 3).pathPoints, "anchor");
      t.equal("triangle", odd, [[200, 350], [156.699, 275], [243.301, 275]]);
    }
  ]
});

fact({
  name: "star-anchor-order",
  grade: "measured",
  says: "Stars start at the top tip and run clockwise.",
  steps: [
    function (t) {
      var anchors = pluck(t.layer.pathItems.star(200, 300, 50, 20, 4).pathPoints, "anchor");
      t.equal("first anchors", anchors.slice(0, 3), [[200, 350], [214.142, 314.142], [250, 300]]);
    }
  ]
});

fact({
  name: "star-stays-selected",
  grade: "measured",
  says:
    "star() selects the new star, and the same evaluation cannot clear that. A path built from points is not " +
    "selected.",
  steps: [
    function (t) {
      polyline(t.layer, [[0, 0], [50, 50]]);
      t.equal("selected after a path", t.doc.selection.length, 0);
      t.layer.pathItems.star(200, 300, 50, 20, 5).name = "star";
      t.doc.selection = null;
    },
    function (t) {
      t.equal("selected after a star", pluck(t.doc.selection, "name"), ["star"]);
    }
  ]
});

fact({
  name: "rectangle-anchors",
  grade: "measured",
  says: "A rectangle has 4 anchors. A rounded one has 8, the first where the lower-left arc begins on the left edge.",
  steps: [
    function (t) {
      t.equal("rectangle", box(t.layer).pathPoints.length, 4);
      var points = t.layer.pathItems.roundedRectangle(300, 100, 200, 100, 20, 20).pathPoints;
      t.equal("rounded", points.length, 8);
      t.equal("first anchor", points[0].anchor, [100, 220]);
    }
  ]
});

fact({
  name: "rectangle-first-anchor",
  grade: "unconfirmed",
  says: "No source gives a rectangle's first anchor or direction.",
  notAsserted: "There is nothing to expect, and nothing depends on it."
});

fact({
  name: "paths-read-back-as-written",
  grade: "measured",
  says: "setEntirePath keeps a repeated closing point. Handles and point types read back exactly.",
  steps: [
    function (t) {
      var square = polyline(t.layer, [[0, 0], [90, 0], [90, 90], [0, 90], [0, 0]]);
      square.closed = true;
      t.equal("anchors", square.pathPoints.length, 5);
      var point = square.pathPoints[1];
      point.pointType = PointType.SMOOTH;
      point.rightDirection = [120, 10];
      point.leftDirection = [70, 25];
      t.equal("handles", [point.leftDirection, point.anchor, point.rightDirection], [[70, 25], [90, 0], [120, 10]]);
      t.equal("type", point.pointType, PointType.SMOOTH);
    }
  ]
});

fact({
  name: "long-paths-are-built-in-parts",
  grade: "unconfirmed",
  says: "setEntirePath refuses dense input, from somewhere above 1,000 points. It takes 1,000, and more can be added.",
  steps: [
    function (t) {
      /** @type {Point[]} */
      var points = [];
      for (var i = 0; i < 1000; i++) points.push([i / 2, (i % 2) * 10]);
      var line = polyline(t.layer, points);
      line.pathPoints.add().anchor = [550, 50];
      t.equal("anchors", line.pathPoints.length, 1001);
    }
  ]
});

fact({
  name: "bounds-and-strokes",
  grade: "measured",
  says: "Geometric bounds omit the stroke and visible bounds include half of it. Stroke alignment is not scriptable.",
  steps: [
    function (t) {
      var shape = box(t.layer, [10, 80, 60, 30]);
      shape.stroked = true;
      shape.strokeWidth = 10;
      t.equal("geometric", shape.geometricBounds, [10, 80, 60, 30]);
      t.equal("visible", shape.visibleBounds, [5, 85, 65, 25]);
      t.equal("position", shape.position, [10, 80]);
      t.equal("has strokeAlignment", "strokeAlignment" in shape, false);
    }
  ]
});

fact({
  name: "bounds-of-curves",
  grade: "measured",
  says: "A curve's bounds are its true extrema; control bounds take in the handles.",
  steps: [
    function (t) {
      var arch = polyline(t.layer, [[0, 0], [100, 0]]);
      arch.stroked = false;
      arch.pathPoints[0].rightDirection = [0, 100];
      arch.pathPoints[1].leftDirection = [100, 100];
      t.equal("geometric", arch.geometricBounds, [0, 75, 100, 0]);
      t.equal("control bounds reach the handles", arch.controlBounds[1] >= 100, true);
    }
  ]
});

fact({
  name: "area-has-a-sign",
  grade: "documented",
  says: "A path that runs counter-clockwise has a negative area.",
  steps: [
    function (t) {
      var square = polyline(t.layer, [[0, 0], [10, 0], [10, 10], [0, 10]]);
      square.closed = true;
      t.equal("area", square.area, -100);
    }
  ]
});

fact({
  name: "clipped-groups-report-their-content",
  grade: "measured",
  says:
    "A clipped group has the bounds of its content, not its mask. Its parent inherits them, and counts hidden " +
    "children.",
  steps: [
    function (t) {
      var outer = t.layer.groupItems.add();
      var group = outer.groupItems.add();
      var content = box(group, [50, 700, 550, 200]);
      content.stroked = true;
      content.strokeWidth = 1;
      box(group, [100, 600, 300, 400]);
      group.clipped = true;
      t.equal("geometric", group.geometricBounds, [50, 700, 550, 200]);
      t.equal("visible", group.visibleBounds, [49.5, 700.5, 550.5, 199.5]);
      box(outer, [0, 300, 10, 290]).hidden = true;
      t.equal("parent", outer.geometricBounds, [0, 700, 550, 200]);
    }
  ]
});

fact({
  name: "width-is-capped-but-resize-is-not",
  grade: "measured",
  says: "Setting a width or height above 16,347.7 throws; resize has no such cap.",
  steps: [
    function (t) {
      var line = polyline(t.layer, [[0, 0], [100, 1]]);
      t.fails("width", function () { line.width = 16400; }, "greater than maximum allowed value");
      t.fails("height", function () { line.height = 16400; }, "greater than maximum allowed value");
      line.resize(20000, 100);
      t.equal("length", line.pathPoints[1].anchor[0] - line.pathPoints[0].anchor[0], 20000, 0.1);
    }
  ]
});

fact({
  name: "resize-is-percent-about-the-centre",
  grade: "measured",
  says:
    "resize takes percent about the centre, does nothing without changePositions, and keeps strokes at a line " +
    "width of 100.",
  steps: [
    function (t) {
      var shape = box(t.layer, [100, 200, 200, 100]);
      shape.stroked = true;
      shape.strokeWidth = 4;
      shape.resize(200, 200, false);
      t.equal("without changePositions", shape.geometricBounds, [100, 200, 200, 100]);
      shape.resize(200, 50, true, true, true, true, 100);
      t.equal("bounds", shape.geometricBounds, [50, 175, 250, 125]);
      t.equal("stroke", shape.strokeWidth, 4);
    }
  ]
});

fact({
  name: "rotation-is-counter-clockwise",
  grade: "measured",
  says: "A positive angle turns counter-clockwise.",
  steps: [
    function (t) {
      var line = polyline(t.layer, [[0, 0], [100, 0]]);
      line.rotate(90);
      t.equal("anchors", pluck(line.pathPoints, "anchor"), [[50, -50], [50, 50]]);
    }
  ]
});
