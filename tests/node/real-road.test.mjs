// The whole road: SDK client, binary, WebSocket, the installed panel in Chromium, and `eval` behind evalScript.
// Set SCREENSHOTS to a folder to get the panel's picture in each of Illustrator's four themes.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { PNG } from "pngjs";

import { launchChromium, openPanel, shows, startEvalHost } from "./support/cep.mjs";
import { checkFirstDrawings } from "./support/first-drawing.mjs";
import { binary, environmentIn, startServer, temporaryFolder } from "./support/server.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function installAndOpen(t, { blocking } = {}) {
  const userFolder = temporaryFolder();
  // Not the default home, so that only the installed settings can lead the panel to it.
  const env = { ...(await environmentIn(userFolder)), ILLUSTRATOR_MCP_HOME: join(userFolder, `a "home" 漢字`) };
  const location = ["--system", "other", "--extensions-dir", userFolder];
  const command = (name) => promisify(execFile)(binary, [name, ...location], { env, cwd: userFolder });
  await command("install");
  const evalScript = startEvalHost(t);
  const folder = join(userFolder, "com.illustrator.mcp.panel");
  return { env, command, page: await openPanel(t, browser, { folder, userFolder, evalScript, blocking }) };
}

const valueOf = async (server, script) => (await server.call("execute_script", { script })).structuredContent.data;

test("a new server's first call draws through the panel, which follows Illustrator's theme", async (t) => {
  const { env, page } = await installAndOpen(t);
  await shows(page, "#status", "Not connected");
  await checkFirstDrawings(await startServer(t, env));
  await shows(page, "#detail", `1 server, on port ${env.WS_PORT}`);
  await page.locator("#calls").getByText("Draw a red rectangle").first().waitFor();

  for (const [grey, text] of [[50, 240], [83, 240], [184, 27], [240, 27]]) {
    await page.evaluate((level) => window.setTheme(level), grey);
    const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, `panel-${grey}.png`);
    assert.deepEqual([...PNG.sync.read(await page.screenshot({ path })).data.subarray(0, 3)], [grey, grey, grey]);
    const colour = await page.locator("#status").evaluate((status) => getComputedStyle(status).color);
    assert.equal(colour, `rgb(${text}, ${text}, ${text})`);
  }
});

test("three servers on one port share a panel that evalScript blocks, and outlive each other", async (t) => {
  const { env, page } = await installAndOpen(t, { blocking: true });
  const servers = await Promise.all([0, 1, 2].map(() => startServer(t, env)));
  await page.getByText("3 servers").waitFor();
  assert.deepEqual(await Promise.all(servers.map((server, index) => valueOf(server, `${index} + 10`))), [10, 11, 12]);

  process.kill(servers.shift().pid, "SIGKILL");
  await page.getByText("2 servers").waitFor();
  assert.deepEqual(await Promise.all(servers.map((server) => valueOf(server, "6 * 7"))), [42, 42]);
  await Promise.all(servers.map(({ client }) => client.close()));
  await shows(page, "#status", "Not connected");
});

test("awkward text crosses the real panel unchanged", async (t) => {
  const server = await startServer(t, (await installAndOpen(t)).env);
  const text = `"it's" \\ 漢字 😀 \u2028 </script>`;
  const input = { script: "__PARAMS__.text", params: { text }, description: text };
  assert.equal((await server.call("execute_script", input)).structuredContent.data, text);
});

test("a paused panel refuses work, and a reloaded one finds the server again", async (t) => {
  const { env, page } = await installAndOpen(t);
  const server = await startServer(t, env);
  await valueOf(server, "$.global.count = 0");
  await page.getByRole("button", { name: "Pause" }).click();
  await shows(page, "#status", "Paused");
  const refusal = await server.attempt("execute_script", { script: "$.global.count = 100" });
  assert.ok(refusal.isError);
  assert.match(refusal.content[0].text, /paused/i);

  await page.reload();
  await shows(page, "#status", "Connected");
  assert.equal(await valueOf(server, "$.global.count + 1"), 1);
});

test("doctor is green through the installed panel", async (t) => {
  const { stdout } = await (await installAndOpen(t)).command("doctor");
  assert.match(stdout, /ok +Round trip: Adobe Illustrator/);
});
