// What names an item or a document, and for how long.

fact({
  name: "uuids-are-short-and-lasting",
  grade: "measured",
  says: "A uuid is a decimal string that survives edits and redraws. Duplicates and their children get new ones.",
  steps: [
    function (t) {
      var group = t.layer.groupItems.add();
      var child = box(group);
      t.kept.uuid = child.uuid;
      t.equal("form", typeof child.uuid === "string" && /^\d{1,9}$/.test(child.uuid), true);
      child.translate(5, 5);
      app.redraw();
      var twin = group.duplicate();
      t.equal("copied", [twin.uuid === group.uuid, twin.pageItems[0].uuid === child.uuid], [false, false]);
    },
    function (t) {
      t.equal("found later", t.doc.getPageItemFromUuid(t.kept.uuid).geometricBounds, [5, 405, 105, 305]);
    }
  ]
});

fact({
  name: "reopening-renumbers-uuids",
  grade: "measured",
  says: "uuids are not saved: a reopened document counts from the start again.",
  steps: [
    function (t) {
      for (var i = 0; i < 20; i++) box(t.layer).remove();
      t.kept.uuid = box(t.layer).uuid;
    },
    function (t) {
      t.reopen();
      t.equal("same uuid", t.layer.pageItems[0].uuid === t.kept.uuid, false);
    }
  ]
});

fact({
  name: "uuids-collide-between-documents",
  grade: "measured",
  says: "Each document has its own counter, so one uuid can name an item in each.",
  steps: [
    function (t) {
      /** @type {Record<string, boolean>} */
      var taken = {};
      var shared = false;
      for (var i = 0; i < 20; i++) taken[box(t.layer).uuid] = true;
      t.use(app.documents.add(DocumentColorSpace.RGB, 600, 400));
      for (var j = 0; j < 20; j++) shared = taken[box(t.layer).uuid] === true || shared;
      t.equal("some are shared", shared, true);
    }
  ]
});

fact({
  name: "uuids-resolve-in-the-front-document",
  grade: "measured",
  says: "getPageItemFromUuid finds items in the active document only, and a miss raises error 1200, MRAP.",
  steps: [
    function (t) {
      var behind = t.doc;
      for (var i = 0; i < 20; i++) box(t.layer);
      var uuid = t.layer.pageItems[0].uuid;
      t.fails("miss", function () { behind.getPageItemFromUuid("99999999"); }, "1346458189 ('MRAP')");
      t.use(app.documents.add(DocumentColorSpace.RGB, 600, 400));
      t.fails("document behind", function () { behind.getPageItemFromUuid(uuid); }, 1200);
    }
  ]
});

fact({
  name: "uuid-look-up-mistypes-some-items",
  grade: "measured",
  says: "getPageItemFromUuid calls compound paths and images GroupItem. The parent's pageItems has the real item.",
  steps: [
    function (t) {
      placeImage(t);
      t.layer.compoundPathItems.add().pathItems.rectangle(50, 0, 10, 10);
    },
    function (t) {
      var uuids = pluck(t.layer.pageItems, "uuid");
      var found = [t.doc.getPageItemFromUuid(uuids[0]), t.doc.getPageItemFromUuid(uuids[1])];
      t.equal("by uuid", pluck(found, "typename"), ["GroupItem", "GroupItem"]);
      var parent = /** @type {Layer} */ (found[0].parent);
      t.equal("through the parent", pluck(parent.pageItems, "typename"), ["CompoundPathItem", "PlacedItem"]);
    }
  ]
});

fact({
  name: "notes-are-saved-and-duplicated",
  grade: "measured",
  says: "An item's note survives reopening, and duplicate() copies it.",
  steps: [
    function (t) {
      var shape = box(t.layer);
      shape.note = "kept \u65e5\u672c";
      shape.duplicate();
    },
    function (t) {
      t.reopen();
      t.equal("notes", pluck(t.layer.pageItems, "note"), ["kept \u65e5\u672c", "kept \u65e5\u672c"]);
    }
  ]
});

fact({
  name: "tags-hold-named-values",
  grade: "documented",
  says: "An item has any number of tags, each a name and a value.",
  steps: [
    function (t) {
      var tags = box(t.layer).tags;
      for (var i = 0; i < 2; i++) {
        var tag = tags.add();
        tag.name = "tag" + i;
        tag.value = "value " + i;
      }
      t.equal("count and value", [tags.length, tags.getByName("tag1").value], [2, "value 1"]);
    }
  ]
});

fact({
  name: "references-die-with-their-items",
  grade: "measured",
  says: "A reference to a removed or outlined item throws \"Object is invalid\".",
  steps: [
    function (t) {
      t.kept.shape = box(t.layer);
      t.kept.frame = pointText(t.layer, "a");
      t.kept.shape.remove();
      t.kept.frame.createOutline();
    },
    function (t) {
      t.fails("removed", function () { return t.kept.shape.geometricBounds; }, "Object is invalid");
      t.fails("outlined", function () { return t.kept.frame.contents; }, "Object is invalid");
    }
  ]
});

fact({
  name: "kept-references-can-go-stale",
  grade: "measured",
  says: "A reference kept between evaluations can report old geometry, or die unprompted.",
  notAsserted: "It is intermittent. The runtime keeps uuids, never item references."
});

fact({
  name: "documents-are-known-by-reference",
  grade: "measured",
  says: "A document has no id, but a reference kept in a global still names it in a later evaluation.",
  steps: [
    function (t) {
      t.equal("has an id", "uuid" in t.doc || "id" in t.doc, false);
      t.kept.first = t.doc;
      t.use(app.documents.add(DocumentColorSpace.RGB, 100, 100));
    },
    function (t) {
      t.equal("is the front one", t.kept.first === app.activeDocument, false);
      t.kept.first.activate();
      t.equal("is the front one once activated", t.kept.first === app.activeDocument, true);
    }
  ]
});

fact({
  name: "xmp-is-saved",
  grade: "measured",
  says: "A value added to a document's XMP survives reopening.",
  steps: [
    function (t) {
      var description =
        '<rdf:Description rdf:about="" xmlns:probe="urn:example:probe"><probe:mark>m4rk</probe:mark></rdf:Description>';
      t.doc.XMPString = t.doc.XMPString.replace("</rdf:RDF>", description + "</rdf:RDF>");
    },
    function (t) {
      t.equal("found", t.reopen().XMPString.indexOf("m4rk") >= 0, true);
    }
  ]
});
