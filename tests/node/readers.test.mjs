// What we import and export, against independent renderers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as icons from "simple-icons";

import { launchChromium } from "./support/cep.mjs";
import { difference, readPicture } from "./support/pictures.mjs";
import { binary, environmentIn, startServer, temporaryFolder } from "./support/server.mjs";

test("400 icons import as resvg draws them", async (t) => {
  const [columns, cell, folder] = [20, 100, temporaryFolder()];
  const paths = Object.values(icons).map(({ path }) => path).filter((path) => path?.match(/m/gi).length <= 100);
  const chosen = paths.filter((_, index) => index % Math.floor(paths.length / 400) === 0).slice(0, 400);
  assert.equal(chosen.length, 400);
  const corner = (index) => [(index % columns) * cell, Math.floor(index / columns) * cell];

  const { call } = await startServer(t, await environmentIn(folder), ["--headless"]);
  await call("document", { action: "create", width: 2000, height: 2000 });
  const elements = [];
  for (const [index, d] of chosen.entries()) {
    const [x, y] = corner(index).map((edge) => edge + 2);
    await call("path_import_svg", { d, x, y, scale: 4 });
    elements.push(`<path transform="translate(${x} ${y}) scale(4)" d="${d}"/>`);
  }
  await call("export_document", { file_path: join(folder, "ours.png"), transparent: false });
  writeFileSync(join(folder, "icons.svg"), `<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000">${elements.join("")}</svg>`);
  execFileSync("resvg", ["--background", "white", "icons.svg", "theirs.png"], { cwd: folder });

  const [ours, theirs] = ["ours.png", "theirs.png"].map((name) => readPicture(join(folder, name)));
  const gaps = chosen.map((_, index) => difference(ours, theirs, [...corner(index), cell, cell]));
  const worst = (measure) => Math.max(...gaps.map((gap) => gap[measure]));
  t.diagnostic(`worst icon: mean ${worst("mean").toFixed(2)}, largest ${worst("largest")} of 255`);
  assert.ok(worst("mean") < 1.5 && worst("largest") < 160);
});

test("the poster's PDF in poppler and its SVG in Chromium look like its PNG", async (t) => {
  const folder = temporaryFolder();
  execFileSync(binary, ["demo", "--out", folder], { env: await environmentIn(folder) });
  execFileSync("pdftoppm", ["-png", "-r", "144", "-singlefile", "poster.pdf", "poppler"], { cwd: folder });
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 1680 } });
  writeFileSync(join(folder, "page.html"), '<body style="margin:0"><img src="poster.svg" width="1200" height="1680">');
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  await page.screenshot({ path: join(folder, "chromium.png") });

  for (const reader of ["poppler", "chromium"]) {
    const { mean } = difference(readPicture(join(folder, "poster.png")), readPicture(join(folder, `${reader}.png`)));
    t.diagnostic(`${reader}: mean difference ${mean.toFixed(2)} of 255`);
    assert.ok(mean < 1.5, reader);
  }
  assert.match(execFileSync("pdftotext", ["poster.pdf", "-"], { cwd: folder, encoding: "utf8" }), /Ridge Observatory/);
});
