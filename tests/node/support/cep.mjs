// Opens the panel's own files in Chromium, with only CEP's two globals replaced.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { binary } from "./server.mjs";

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
  assert.ok(executablePath, "these tests need chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Starts `illustrator-mcp eval`, and returns a function that evaluates one script there. */
export function startEvalHost(t) {
  const child = spawn(binary, ["eval"], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
  return async (script) => {
    child.stdin.write(`${JSON.stringify(script)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}

/**
 * Opens the panel in `folder` for the length of the test `t`, which fails if the page throws.
 * With `blocking`, evalScript holds up the page until it has its answer, as it can on macOS.
 */
export async function openPanel(t, browser, { folder, userFolder, evalScript, blocking = false }) {
  const natives = await serveNatives(t, { evalScript, readdir: orError(readdirSync), readFile: orError(readFileSync) });
  const page = await browser.newPage({ viewport: { width: 300, height: 400 }, deviceScaleFactor: 2 });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  const userData = pathToFileURL(join(userFolder, "Library/Application Support")).href;
  await page.addInitScript(defineCepGlobals, { natives, userData, blocking });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  return page;
}

export const shows = (page, selector, text) => page.locator(selector).getByText(text, { exact: true }).waitFor();

const orError = (read) => (path) => (existsSync(path) ? { err: 0, data: read(path, "utf8") } : { err: 3, data: "" });

/** CEP's file calls are synchronous, and a page can only make those over HTTP. */
async function serveNatives(t, functions) {
  const server = createServer(async (request, response) => {
    const call = await json(request).catch(() => null);
    const result = call && (await functions[call.name](call.argument));
    response.setHeader("Access-Control-Allow-Origin", "null").end(JSON.stringify(result));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => server.closeIdleConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Runs in the page. `setTheme` is the tests' own. */
function defineCepGlobals({ natives, userData, blocking }) {
  const post = (name, argument, asynchronous) => {
    const request = new XMLHttpRequest();
    request.open("POST", natives, asynchronous);
    request.send(JSON.stringify({ name, argument }));
    return request;
  };
  const call = (name, argument) => JSON.parse(post(name, argument, false).responseText);
  const events = new EventTarget();
  let grey = 50;
  window.cep = { fs: { readdir: (path) => call("readdir", path), readFile: (path) => call("readFile", path) } };
  window.__adobe_cep__ = {
    evalScript(script, callback) {
      if (blocking) callback(call("evalScript", script));
      else post("evalScript", script, true).onload = ({ target }) => callback(JSON.parse(target.responseText));
    },
    getHostEnvironment() {
      const color = { red: grey, green: grey, blue: grey, alpha: 255 };
      return JSON.stringify({ appVersion: "30.0.0", appSkinInfo: { panelBackgroundColor: { color } } });
    },
    getSystemPath: () => userData,
    addEventListener: (type, listener) => events.addEventListener(type, listener),
  };
  window.setTheme = (level) => {
    grey = level;
    events.dispatchEvent(new Event("com.adobe.csxs.events.ThemeColorChanged"));
  };
}
