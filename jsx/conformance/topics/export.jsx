// Capture and export.

/**
 * @param {Trial} t
 * @param {string} fileName
 */
function exportArtboardPng(t, fileName) {
  var options = new ExportOptionsPNG24();
  options.artBoardClipping = true;
  options.transparency = false;
  t.doc.exportFile(t.file(fileName), ExportType.PNG24, options);
}

/**
 * Exports the first artboard into a folder, with the prefix "p_".
 * @param {Trial} t
 * @param {Folder} folder
 * @param {ExportForScreensType} format
 * @param {object} options
 * @returns {File[]} What the folder then holds.
 */
function exportForScreens(t, folder, format, options) {
  var items = new ExportForScreensItemToExport();
  items.artboards = "1";
  items.document = false;
  t.doc.exportForScreens(folder, format, options, items, "p_");
  return folder.exists ? filesUnder(folder) : [];
}

/** @returns {PDFSaveOptions} Options that open no viewer. */
function quietPdfOptions() {
  var options = new PDFSaveOptions();
  options.viewAfterSaving = false;
  return options;
}

fact({
  name: "capture-defaults",
  grade: "documented",
  says: "imageCapture writes a PNG, by default opaque, at 150 ppi, and of all the art.",
  steps: [
    function (t) {
      var options = new ImageCaptureOptions();
      t.equal("options", [options.resolution, options.antiAliasing, options.transparency], [150, false, false]);
      box(t.layer, [0, 72, 144, 0]);
      t.doc.imageCapture(t.file("all.png"));
      t.imageSize("all the art", t.file("all.png"), [300, 150]);
      t.doc.imageCapture(t.file("empty.png"), [200, 272, 272, 200]);
      t.pixel("background", t.file("empty.png"), [75, 75], WHITE);
    }
  ]
});

fact({
  name: "capture-reaches-the-pasteboard",
  grade: "measured",
  says: "imageCapture renders any rectangle, on an artboard or not, but not below 72 ppi.",
  steps: [
    function (t) {
      box(t.layer, [-200, 100, -100, 0]);
      var options = new ImageCaptureOptions();
      options.resolution = 72;
      t.doc.imageCapture(t.file("outside.png"), [-200, 100, 0, 0], options);
      t.imageSize("size", t.file("outside.png"), [200, 100]);
      t.pixel("art", t.file("outside.png"), [50, 50], BLACK);
      t.fails("71 ppi", function () {
        options.resolution = 71;
        t.doc.imageCapture(t.file("low.png"), [0, 100, 100, 0], options);
      }, "less than minimum allowed value");
    }
  ]
});

fact({
  name: "non-printing-layers-in-rasters",
  grade: "measured",
  says: "imageCapture and exportForScreens draw non-printing layers; exportFile does not.",
  steps: [
    function (t) {
      box(t.layer, [500, 100, 600, 0]);
      var guide = t.doc.layers.add();
      box(guide);
      guide.printable = false;
      var screens = exportForScreens(t, t.folder, ExportForScreensType.SE_PNG24, new ExportForScreensOptionsPNG24());
      t.pixel("exportForScreens", screens[0], [50, 50], BLACK);
      t.pixel("imageCapture", capture(t, "capture.png"), [50, 50], BLACK);
      exportArtboardPng(t, "export.png");
      t.pixel("exportFile", t.file("export.png"), [50, 50], WHITE);
    }
  ]
});

fact({
  name: "capture-changes-nothing",
  grade: "unconfirmed",
  says: "imageCapture neither marks a document as changed nor adds an undo step.",
  steps: [
    function (t) {
      box(t.layer);
    },
    function (t) {
      t.doc.saved = true;
      capture(t, "capture.png");
    },
    function (t) {
      t.equal("saved", t.doc.saved, true);
      app.undo();
    },
    function (t) {
      t.equal("paths after one undo", t.layer.pathItems.length, 0);
    }
  ]
});

fact({
  name: "png-export-uses-the-active-artboard",
  grade: "measured",
  says: "exportFile renders the active artboard and leaves the document unsaved. The saved flag can be written back.",
  steps: [
    function (t) {
      box(t.layer, [700, 100, 750, 0]);
      t.doc.artboards.add([700, 100, 900, 0]);
      t.doc.artboards.setActiveArtboardIndex(1);
      t.save();
    },
    function (t) {
      exportArtboardPng(t, "board.png");
      t.imageSize("size", t.file("board.png"), [200, 100]);
      t.equal("saved after export", t.doc.saved, false);
      t.doc.saved = true;
    },
    function (t) {
      t.equal("saved once written back", t.doc.saved, true);
    }
  ]
});

fact({
  name: "svg-export-rebinds-the-document",
  grade: "measured",
  says: "After exportFile as SVG, the open document belongs to the SVG file and counts as saved.",
  steps: [
    function (t) {
      box(t.layer);
      t.doc.exportFile(t.file("art.svg"), ExportType.SVG, new ExportOptionsSVG());
    },
    function (t) {
      t.equal("name and saved", [t.doc.name, t.doc.saved], ["art.svg", true]);
    }
  ]
});

fact({
  name: "pdf-save-rebinds-the-document",
  grade: "measured",
  says: "After saveAs with PDF options, the open document belongs to the PDF file.",
  steps: [
    function (t) {
      box(t.layer);
      t.doc.saveAs(t.file("art.pdf"), quietPdfOptions());
    },
    function (t) {
      t.equal("name", t.doc.name, "art.pdf");
    }
  ]
});

fact({
  name: "export-for-screens-leaves-the-document-bound",
  grade: "measured",
  says: "exportForScreens does not rebind the document, and names each file by the prefix and the artboard.",
  steps: [
    function (t) {
      box(t.layer);
      t.doc.artboards[0].name = "front";
      t.kept.name = t.doc.name;
      exportForScreens(t, t.folder, ExportForScreensType.SE_PNG24, new ExportForScreensOptionsPNG24());
      exportForScreens(t, t.folder, ExportForScreensType.SE_JPEG80, new ExportForScreensOptionsJPEG());
      exportForScreens(t, t.folder, ExportForScreensType.SE_SVG, new ExportForScreensOptionsWebOptimizedSVG());
      exportForScreens(t, t.folder, ExportForScreensType.SE_PDF, new ExportForScreensPDFOptions());
    },
    function (t) {
      var names = pluck(filesUnder(t.folder), "name").sort();
      t.equal("files", names, ["p_front.jpg", "p_front.pdf", "p_front.png", "p_front.svg"]);
      t.equal("name", t.doc.name, t.kept.name);
    }
  ]
});

fact({
  name: "export-for-screens-needs-its-folder",
  grade: "measured",
  says: "exportForScreens writes nothing when its folder does not exist.",
  steps: [
    function (t) {
      box(t.layer);
      var missing = new Folder(t.folder.absoluteURI + "/missing");
      exportForScreens(t, missing, ExportForScreensType.SE_PNG24, new ExportForScreensOptionsPNG24());
      t.equal("files", filesUnder(t.folder).length, 0);
    }
  ]
});

fact({
  name: "export-alters-file-names",
  grade: "measured",
  says:
    "exportFile adds the extension and turns spaces into hyphens. An SVG for each artboard gets the artboard's " +
    "name.",
  steps: [
    function (t) {
      box(t.layer);
      t.doc.artboards[0].name = "front";
      exportArtboardPng(t, "two words");
      var options = new ExportOptionsSVG();
      options.saveMultipleArtboards = true;
      options.artboardRange = "1";
      t.doc.exportFile(t.file("art.svg"), ExportType.SVG, options);
      t.equal("files", pluck(filesUnder(t.folder), "name").sort(), ["art_front.svg", "two-words.png"]);
    }
  ]
});

fact({
  name: "export-defaults",
  grade: "documented",
  says: "A PNG is by default transparent and cropped to the art, not the artboard. JPEG quality starts at 30.",
  steps: [
    function (t) {
      var options = new ExportOptionsPNG24();
      t.equal("PNG", [options.artBoardClipping, options.transparency], [false, true]);
      t.equal("JPEG", new ExportOptionsJPEG().qualitySetting, 30);
      box(t.layer, [10, 60, 110, 10]);
      t.doc.exportFile(t.file("art.png"), ExportType.PNG24, options);
      t.imageSize("size", t.file("art.png"), [100, 50]);
    }
  ]
});

fact({
  name: "pdf-bleed-option-is-ignored",
  grade: "measured",
  says: "PDFSaveOptions.bleedOffsetRect has no effect on the file.",
  steps: [
    function (t) {
      box(t.layer);
      var options = quietPdfOptions();
      options.bleedOffsetRect = [9, 9, 9, 9];
      t.doc.saveAs(t.file("bleed.pdf"), options);
      var edges = /MediaBox\s*\[\s*(\S+)\s+(\S+)\s+(\S+)\s+([\d.]+)/.exec(readBytes(t.file("bleed.pdf")));
      if (!edges) t.skip("The PDF's page boxes are compressed.");
      t.equal("page", [Number(edges[3]) - Number(edges[1]), Number(edges[4]) - Number(edges[2])], [600, 400]);
    }
  ]
});

fact({
  name: "a-bad-pdf-preset-fails-at-save",
  grade: "measured",
  says: "An unknown PDF preset can be assigned, and fails only in saveAs, with FNOC.",
  steps: [
    function (t) {
      var options = quietPdfOptions();
      options.pDFPreset = "No such preset";
      t.fails("save", function () { t.doc.saveAs(t.file("art.pdf"), options); }, "1129270854 ('FNOC')");
    }
  ]
});

fact({
  name: "export-can-hang-or-write-nothing",
  grade: "measured",
  says: "Save and export have hung with Illustrator in the background on macOS, and a huge document gave an empty PNG.",
  notAsserted: "It is intermittent. Every export is read back, and a late one becomes a job."
});
