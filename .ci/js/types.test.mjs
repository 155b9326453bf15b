import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { checkExtendScript } from "./types.mjs";

const SOUND = [
  "var doc = app.documents.add(), layer = doc.layers[0], shape = layer.pathItems.rectangle(0, 0, 1, 1);",
  "shape.duplicate(layer, ElementPlacement.PLACEATEND).setEntirePath([[0, 0], [1, 1]]);",
  "var fill = shape.fillColor; if (fill.typename === 'RGBColor') fill.red = 1; shape.fillColor = new NoColor();",
  "var options = new ImageCaptureOptions(); options.resolution = 72; doc.imageCapture(File('a'), [0, 1, 1, 0], options);",
  "layer.textFrames.pointText([0, 0]).contents = doc.getPageItemFromUuid(shape.uuid).name;",
  "'a'.replace(/a/, function (match) { return match; }); [1].concat(2, [3]); new Function('a', 'b', '');",
];

const FAULTY = [
  "doc.inventedMethod();",
  "shape.fillColour = fill;",
  "shape.opacity = '50';",
  "shape.geometricBounds = [0, 0, 0, 0];",
  "shape.fillColor.red;",
  "layer.pageItems.slice(0);",
  "[1].indexOf(1);",
  "'a'.trim();",
  "Object.keys({});",
  "console.log(1);",
  "function untyped(value) { return value; }",
];

test("the type check passes real members and finds each invented or modern one", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "types-test-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "sample.jsx"), [...SOUND, ...FAULTY].join("\n"));
  const errors = await checkExtendScript(["jsx/types/illustrator.d.ts", join(folder, "sample.jsx")]);
  const lines = errors.map((error) => Number(/sample\.jsx:(\d+)/.exec(error)?.[1]));
  assert.deepEqual(
    lines,
    FAULTY.map((_, index) => SOUND.length + index + 1),
    errors.join("\n"),
  );
});
