// Collections, wrappers, default style and selection.

fact({
  name: "index-zero-is-topmost",
  grade: "measured",
  says: "New items and layers land at index 0, the front.",
  steps: [
    function (t) {
      box(t.layer).name = "first";
      box(t.layer).name = "second";
      t.equal("items", pluck(t.layer.pageItems, "name"), ["second", "first"]);
      t.doc.layers.add().name = "new";
      t.equal("top layer", t.doc.layers[0].name, "new");
    }
  ]
});

fact({
  name: "collections-hold-children-or-everything",
  grade: "measured",
  says: "A layer or group lists its direct children; a document lists everything, subpaths of compound paths included.",
  steps: [
    function (t) {
      var group = t.layer.groupItems.add();
      box(group);
      box(group.groupItems.add());
      box(t.layer);
      t.layer.compoundPathItems.add().pathItems.rectangle(50, 0, 10, 10);
      box(t.layer.layers.add());
    },
    function (t) {
      t.equal("layer's items", t.layer.pageItems.length, 3);
      t.equal("layer's paths", t.layer.pathItems.length, 1);
      t.equal("group's items", t.layer.groupItems[0].pageItems.length, 2);
      t.equal("document's paths", t.doc.pathItems.length, 5);
    }
  ]
});

fact({
  name: "document-collections-are-stale-until-redraw",
  grade: "measured",
  says: "Within an evaluation a document's item collections change only at app.redraw(). Its layers are current.",
  steps: [
    function (t) {
      t.equal("at first", t.doc.pathItems.length, 0);
      box(t.layer);
      box(t.layer);
      t.equal("document", t.doc.pathItems.length, 0);
      t.equal("layer", t.layer.pathItems.length, 2);
      app.redraw();
      t.equal("document after redraw", t.doc.pathItems.length, 2);
      t.doc.layers.add();
      t.equal("layers", t.doc.layers.length, 2);
    }
  ]
});

fact({
  name: "layer-collections-are-live",
  grade: "measured",
  says: "A forward loop that moves items out of a layer skips every second one.",
  steps: [
    function (t) {
      for (var made = 0; made < 4; made++) box(t.layer);
      var target = t.doc.layers.add();
      var paths = t.layer.pathItems;
      for (var i = 0; i < paths.length; i++) paths[i].move(target, ElementPlacement.PLACEATEND);
      t.equal("moved", target.pathItems.length, 2);
    }
  ]
});

fact({
  name: "document-collections-are-slow",
  grade: "measured",
  says: "Indexing doc.pageItems takes about 200 times as long as walking layers, at 5,000 items.",
  notAsserted: "A timing. The lint keeps the runtime off these collections."
});

fact({
  name: "get-by-name-throws",
  grade: "measured",
  says: "getByName throws on a miss, and doc.layers does not search sublayers.",
  steps: [
    function (t) {
      t.layer.layers.add().name = "inner";
      t.fails("item", function () { t.layer.pathItems.getByName("absent"); }, "No such element");
      t.fails("sublayer", function () { t.doc.layers.getByName("inner"); }, 1302);
      t.equal("through its parent", t.layer.layers.getByName("inner").name, "inner");
    }
  ]
});

fact({
  name: "default-names-are-localised",
  grade: "measured",
  says: "Default names of layers, artboards, swatches and PDF presets follow the language of the interface.",
  notAsserted: "One installation has one language."
});

fact({
  name: "unknown-properties-do-nothing",
  grade: "measured",
  says:
    "An unknown property reads as undefined and can be assigned. fillColor on a compound path reads back and " +
    "paints nothing.",
  steps: [
    function (t) {
      /** @type {any} */
      var compound = t.layer.compoundPathItems.add();
      var subpath = compound.pathItems.rectangle(50, 0, 10, 10);
      subpath.fillColor = rgb(0, 0, 255);
      t.equal("unknown read", typeof subpath.noSuchProperty, "undefined");
      compound.fillColor = rgb(255, 0, 0);
      t.equal("reads back", compound.fillColor.red, 255);
      t.equal("subpath", [subpath.fillColor.red, subpath.fillColor.blue], [0, 255]);
    }
  ]
});

fact({
  name: "wrappers-and-enums-compare-by-identity",
  grade: "measured",
  says: "Two wrappers of one object are ===. Enumerators are objects that print their full name.",
  steps: [
    function (t) {
      var frame = pointText(t.layer, "a");
      t.equal("parent", frame.parent === t.doc.layers[0], true);
      t.equal("item", t.layer.pageItems[0] === frame, true);
      t.equal("kind", frame.kind, TextType.POINTTEXT);
      t.equal("enumerator", [typeof frame.kind, String(frame.kind)], ["object", "TextType.POINTTEXT"]);
    }
  ]
});

fact({
  name: "new-paths-inherit-the-default-style",
  grade: "measured",
  says: "A new path takes dashes, cap and join from the document's default style, which selecting an item changes.",
  steps: [
    function (t) {
      var dashed = polyline(t.layer, [[0, 0], [100, 0]]);
      dashed.stroked = true;
      dashed.strokeDashes = [8, 4];
      dashed.strokeCap = StrokeCap.ROUNDENDCAP;
      dashed.strokeJoin = StrokeJoin.BEVELENDJOIN;
      t.equal("default before", t.doc.defaultStrokeDashes, []);
      dashed.selected = true;
      t.equal("default after", t.doc.defaultStrokeDashes, [8, 4]);
      var next = t.layer.pathItems.ellipse(100, 0, 50, 50);
      t.equal("dashes", next.strokeDashes, [8, 4]);
      t.equal("cap and join", [next.strokeCap, next.strokeJoin], [StrokeCap.ROUNDENDCAP, StrokeJoin.BEVELENDJOIN]);
    }
  ]
});

fact({
  name: "fresh-default-style",
  grade: "unconfirmed",
  says: "In a new document a new path is white with a 1 pt black stroke, and is not selected.",
  steps: [
    function (t) {
      var shape = t.layer.pathItems.rectangle(100, 0, 50, 50);
      t.equal("flags", [shape.filled, shape.stroked, shape.selected], [true, true, false]);
      t.equal("stroke width", shape.strokeWidth, 1);
      t.equal("red of fill and stroke", pluck([shape.fillColor, shape.strokeColor], "red"), [255, 0]);
    }
  ]
});

fact({
  name: "empty-selection-is-an-array",
  grade: "measured",
  says: "doc.selection is an empty array when nothing is selected, though Adobe's reference says null.",
  steps: [
    function (t) {
      t.equal("selection", t.doc.selection, []);
    }
  ]
});

fact({
  name: "selection-while-typing",
  grade: "measured",
  says: "While the user is typing, doc.selection is one TextRange, of length 0 for a caret.",
  notAsserted: "It needs a person at the Type tool."
});

fact({
  name: "selecting-text-and-groups",
  grade: "measured",
  says: "Assigning doc.selection selects a new text frame. The children of a selected group read as not selected.",
  steps: [
    function (t) {
      t.doc.selection = [pointText(t.layer, "a")];
      t.equal("text", pluck(t.doc.selection, "typename"), ["TextFrame"]);
      var group = t.layer.groupItems.add();
      box(group);
      box(group);
      t.doc.selection = [group];
      t.equal("group", pluck(t.doc.selection, "typename"), ["GroupItem"]);
      t.equal("children", pluck(group.pageItems, "selected"), [false, false]);
    }
  ]
});

fact({
  name: "locked-art-cannot-be-selected",
  grade: "measured",
  says: "Selecting locked art raises error 9063.",
  steps: [
    function (t) {
      var child = box(t.layer.groupItems.add());
      child.locked = true;
      t.fails("select", function () { child.selected = true; }, 9063);
    }
  ]
});
