// Locks, stacking, clipping masks and compound paths.

fact({
  name: "hidden-and-locked-layers-take-nothing",
  grade: "measured",
  says: "Creating in a hidden layer, or moving into a hidden or locked one, fails as \"locked\".",
  steps: [
    function (t) {
      var shape = box(t.layer);
      var target = t.doc.layers.add();
      t.doc.activeLayer = t.layer;
      var moveIn = function () { shape.move(target, ElementPlacement.PLACEATEND); };
      target.visible = false;
      t.fails("create in hidden", function () { box(target); }, "Cannot modify a layer that is locked");
      t.fails("move into hidden", moveIn, "Cannot modify a layer that is locked");
      target.visible = true;
      target.locked = true;
      t.fails("move into locked", moveIn, "Cannot modify a layer that is locked");
    }
  ]
});

fact({
  name: "hidden-and-locked-layers-give-nothing",
  grade: "measured",
  says: "Moving out of, removing from or relinking in a hidden or locked layer raises error 8705.",
  steps: [
    function (t) {
      var placed = placeImage(t);
      var target = t.doc.layers.add();
      var moveOut = function () { placed.move(target, ElementPlacement.PLACEATEND); };
      t.layer.visible = false;
      t.fails("move out of hidden", moveOut, 8705);
      t.layer.visible = true;
      t.layer.locked = true;
      t.fails("move out of locked", moveOut, "Target layer cannot be modified");
      t.fails("relink", function () { placed.relink(t.file("image.png")); }, 8705);
      t.fails("remove", function () { placed.remove(); }, 8705);
    }
  ]
});

fact({
  name: "a-locked-active-layer-blocks-the-others",
  grade: "measured",
  says: "While the active layer is locked or hidden, adding to any other layer raises error 8705.",
  steps: [
    function (t) {
      var active = t.doc.layers.add();
      t.doc.activeLayer = active;
      active.locked = true;
      t.fails("active is locked", function () { box(t.layer); }, 8705);
      active.locked = false;
      active.visible = false;
      t.fails("active is hidden", function () { box(t.layer); }, 8705);
    }
  ]
});

fact({
  name: "creating-through-a-layer-is-reliable",
  grade: "measured",
  says:
    "doc.pathItems.add() may ignore an activeLayer set in the same evaluation; a layer's own collection never " +
    "does.",
  steps: [
    function (t) {
      t.doc.activeLayer = t.doc.layers.add();
      t.equal("lands in that layer", box(t.layer).layer === t.layer, true);
    }
  ]
});

fact({
  name: "an-items-own-lock-does-not-stop-a-move",
  grade: "unconfirmed",
  says: "An item's own lock does not stop move(), and stays set. Some sources say that it blocks writes.",
  steps: [
    function (t) {
      var shape = box(t.layer);
      var group = t.layer.groupItems.add();
      shape.locked = true;
      shape.move(group, ElementPlacement.PLACEATEND);
      t.equal("moved and locked", [group.pageItems.length, shape.locked], [1, true]);
    }
  ]
});

fact({
  name: "editable-folds-in-ancestors",
  grade: "measured",
  says: "locked and hidden are an item's own flags; editable takes in its ancestors. Reads always work.",
  steps: [
    function (t) {
      var group = t.layer.groupItems.add();
      var child = box(group);
      t.equal("free", child.editable, true);
      group.locked = true;
      t.equal("in a locked group", [child.locked, child.editable], [false, false]);
      group.locked = false;
      t.layer.visible = false;
      t.equal("in a hidden layer", [child.hidden, child.editable], [false, false]);
      t.equal("bounds", child.geometricBounds, [0, 400, 100, 300]);
    }
  ]
});

fact({
  name: "locked-and-hidden-layers-are-fixed",
  grade: "measured",
  says: "A hidden layer cannot be reordered, nor a locked one renamed.",
  steps: [
    function (t) {
      t.layer.name = "bottom";
      t.doc.layers.add().name = "top";
      t.layer.visible = false;
      t.fails("reorder", function () { t.layer.zOrder(ZOrderMethod.BRINGTOFRONT); });
      t.layer.visible = true;
      t.layer.locked = true;
      t.fails("rename", function () { t.layer.name = "renamed"; });
      t.equal("layers", pluck(t.doc.layers, "name"), ["top", "bottom"]);
    }
  ]
});

fact({
  name: "placements-and-stacking",
  grade: "measured",
  says:
    "The beginning of a container is its front; before an item is just in front of it. Layers cannot be " +
    "duplicated.",
  steps: [
    function (t) {
      var a = box(t.layer), b = box(t.layer), c = box(t.layer);
      a.name = "a";
      b.name = "b";
      c.name = "c";
      a.move(t.layer, ElementPlacement.PLACEATBEGINNING);
      t.equal("at beginning", pluck(t.layer.pageItems, "name"), ["a", "c", "b"]);
      c.move(t.layer, ElementPlacement.PLACEATEND);
      t.equal("at end", pluck(t.layer.pageItems, "name"), ["a", "b", "c"]);
      c.move(b, ElementPlacement.PLACEBEFORE);
      t.equal("before", pluck(t.layer.pageItems, "name"), ["a", "c", "b"]);
      a.move(c, ElementPlacement.PLACEAFTER);
      t.equal("after", pluck(t.layer.pageItems, "name"), ["c", "a", "b"]);
      t.equal("layer has duplicate", "duplicate" in t.layer, false);
    },
    function (t) {
      t.equal("front is higher", t.layer.pageItems[0].zOrderPosition > t.layer.pageItems[1].zOrderPosition, true);
    }
  ]
});

fact({
  name: "clipping-takes-the-top-path",
  grade: "measured",
  says: "clipped = true makes the top path the mask and strips its paint. Other items can later sit above the mask.",
  steps: [
    function (t) {
      var group = t.layer.groupItems.add();
      box(group, [0, 400, 200, 200]);
      var mask = box(group);
      group.clipped = true;
      t.equal("clipping, filled, stroked", [mask.clipping, mask.filled, mask.stroked], [true, false, false]);
      box(t.layer, [0, 400, 300, 100]).move(group, ElementPlacement.PLACEATBEGINNING);
      t.equal("mask is second", pluck(group.pathItems, "clipping"), [false, true, false]);
      var image = capture(t, "clipped.png");
      t.pixel("inside the mask", image, [50, 50], BLACK);
      t.pixel("outside the mask", image, [150, 150], WHITE);
    }
  ]
});

fact({
  name: "compound-masks-need-the-menu",
  grade: "measured",
  says: "clipped throws when a compound path is on top. The menu's makeMask works, and marks its subpaths.",
  steps: [
    function (t) {
      var group = t.layer.groupItems.add();
      box(group);
      group.compoundPathItems.add().pathItems.ellipse(400, 0, 50, 50);
      t.fails("clipped", function () { group.clipped = true; }, "top item in the group must be a path item");
    },
    function (t) {
      t.layer.groupItems.removeAll();
      var content = box(t.layer);
      var compound = t.layer.compoundPathItems.add();
      compound.pathItems.ellipse(400, 0, 50, 50);
      t.doc.selection = [compound, content];
    },
    function (t) {
      app.executeMenuCommand("makeMask");
      var masked = t.layer.groupItems[0];
      t.equal("group", masked.clipped, true);
      t.equal("subpath", masked.compoundPathItems[0].pathItems[0].clipping, true);
    }
  ]
});

fact({
  name: "compound-holes-follow-the-winding",
  grade: "unconfirmed",
  says: "Paths moved into a compound path make no hole while they run the same way; the even-odd rule makes one.",
  steps: [
    function (t) {
      var compound = t.layer.compoundPathItems.add();
      box(t.layer).move(compound, ElementPlacement.PLACEATEND);
      box(t.layer, [25, 375, 75, 325]).move(compound, ElementPlacement.PLACEATEND);
      t.pixel("same direction", capture(t, "solid.png"), [50, 50], BLACK);
      compound.pathItems[0].evenodd = true;
      compound.pathItems[1].evenodd = true;
      t.pixel("even-odd", capture(t, "hole.png"), [50, 50], WHITE);
    }
  ]
});

fact({
  name: "the-menu-makes-holes",
  grade: "measured",
  says: "The menu's compoundPath cuts the front path out of the one behind.",
  steps: [
    function (t) {
      t.doc.selection = [box(t.layer), box(t.layer, [25, 375, 75, 325])];
    },
    function (t) {
      app.executeMenuCommand("compoundPath");
      var image = capture(t, "ring.png");
      t.pixel("ring", image, [10, 10], BLACK);
      t.pixel("hole", image, [50, 50], WHITE);
    }
  ]
});
