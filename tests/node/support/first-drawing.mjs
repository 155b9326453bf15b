import assert from "node:assert/strict";

import { PNG } from "pngjs";

const RAW = `var doc = app.activeDocument;
var rect = doc.pathItems.rectangle(-100, 50, 200, 100);
var c = new RGBColor(); c.red = 255; c.green = 0; c.blue = 0;
rect.fillColor = c;`;

const WITH_HELPERS = `var rect = rectXY(50, 100, 200, 150);
rect.fillColor = makeRGBColor(255, 0, 0);`;

/** Draws a red rectangle in each of two ways, each in a new document, and finds it in the picture that comes back. */
export async function checkFirstDrawings({ call }) {
  const drawings = [
    [{ script: RAW, description: "Draw a red rectangle" }, [50, 100, 250, 200]],
    [{ script: WITH_HELPERS, includes: ["geometry"], description: "Draw it with helpers" }, [50, 100, 250, 250]],
  ];
  for (const [input, expected] of drawings) {
    await call("document", { action: "create", width: 800, height: 600 });
    const reply = await call("execute_script", { ...input, return_preview: true, preview_mode: "artboard" });
    const image = PNG.sync.read(Buffer.from(reply.content.find(({ type }) => type === "image").data, "base64"));
    const found = redEdges(image).map((pixels) => (pixels * 800) / image.width);
    assert.ok(found.every((edge, index) => Math.abs(edge - expected[index]) < 2), `${found} is not ${expected}`);
  }
}

/** Left, top, right and bottom. */
function redEdges({ width, height, data }) {
  let edges = [Infinity, Infinity, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (data.readUInt32BE(pixel * 4) !== 0xff0000ff) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    edges = [Math.min(edges[0], x), Math.min(edges[1], y), Math.max(edges[2], x + 1), Math.max(edges[3], y + 1)];
  }
  return edges;
}
