// Files, units and the $ object.

/**
 * @param {File} file
 * @param {string} line
 * @returns {File} The file, holding that line in UTF-8.
 */
function writeLine(file, line) {
  file.encoding = "UTF-8";
  file.lineFeed = "Unix";
  file.open("w");
  file.writeln(line);
  file.close();
  return file;
}

fact({
  name: "the-dollar-object",
  grade: "documented",
  says: "$ offers global, evalFile, sleep, getenv, gc, os, locale, engineName and stack.",
  withoutDocument: true,
  steps: [
    function (t) {
      var types = [typeof $.evalFile, typeof $.sleep, typeof $.getenv, typeof $.gc];
      t.equal("functions", types, ["function", "function", "function", "function"]);
      types = [typeof $.os, typeof $.locale, typeof $.engineName, typeof $.stack];
      t.equal("strings", types, ["string", "string", "string", "string"]);
      t.equal("global", $.global.app === app, true);
    }
  ]
});

fact({
  name: "a-script-gives-its-last-expression",
  grade: "measured",
  says: "The result of a script is its last expression.",
  withoutDocument: true,
  steps: [
    function (t) {
      t.equal("result", $.evalFile(writeLine(t.file("sum.jsx"), "1; 2 + 3;")), 5);
    }
  ]
});

fact({
  name: "evalfile-declares-in-the-calling-function",
  grade: "measured",
  says: "$.evalFile, called in a function, declares its variables in that function.",
  withoutDocument: true,
  steps: [
    function (t) {
      $.evalFile(writeLine(t.file("declare.jsx"), "var conformanceProbe = 1;"));
      t.equal("here", eval("typeof conformanceProbe"), "number");
      t.equal("globally", typeof $.global.conformanceProbe, "undefined");
    }
  ]
});

fact({
  name: "includes-load-files",
  grade: "documented",
  says: "The include directive loads a file, and throws when it is missing.",
  withoutDocument: true,
  steps: [
    function (t) {
      writeLine(t.file("part.jsx"), "function conformancePart() { return 7; }");
      t.equal("result", $.evalFile(writeLine(t.file("main.jsx"), '#include "part.jsx"\nconformancePart();')), 7);
      t.fails("missing", function () { $.evalFile(writeLine(t.file("bad.jsx"), '#include "absent.jsx"')); });
    }
  ]
});

fact({
  name: "file-names-are-uris",
  grade: "documented",
  says: "A file's name is percent-encoded and fsName is native. ~ is the home folder.",
  withoutDocument: true,
  steps: [
    function (t) {
      var file = t.file("a b.txt");
      t.equal("name", file.name, "a%20b.txt");
      t.equal("end of fsName", file.fsName.slice(-7), "a b.txt");
      t.equal("home exists", new Folder("~").exists, true);
    }
  ]
});

fact({
  name: "text-files-need-encoding-and-line-feed",
  grade: "measured",
  says: "With encoding and lineFeed set, writeln gives UTF-8 and LF. Mode \"e\" writes from the start.",
  withoutDocument: true,
  steps: [
    function (t) {
      var file = writeLine(t.file("text.txt"), "ab\u00e9");
      t.equal("bytes", readBytes(file), "ab\u00c3\u00a9\n");
      file.open("e");
      file.write("X");
      file.close();
      t.equal("edited", readBytes(file), "Xb\u00c3\u00a9\n");
    }
  ]
});

fact({
  name: "unit-values-convert",
  grade: "documented",
  says:
    "UnitValue converts among in, mm, cm, pt, pc and px, a pixel being 1/72 in. An unknown unit has the type \"?\".",
  withoutDocument: true,
  steps: [
    function (t) {
      var inch = new UnitValue(1, "in");
      var lengths = [inch.as("mm"), inch.as("cm"), inch.as("pt"), inch.as("pc"), inch.as("px")];
      t.equal("an inch", lengths, [25.4, 2.54, 72, 6, 72]);
      t.equal("unknown", new UnitValue("1 furlong").type, "?");
    }
  ]
});
