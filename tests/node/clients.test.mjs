// The server as the protocol's own tools see it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { checkFirstDrawings } from "./support/first-drawing.mjs";
import { binary, environmentIn, root, startServer, temporaryFolder } from "./support/server.mjs";

test("the TypeScript SDK's client draws on the headless host and sees the result", async (t) => {
  await checkFirstDrawings(await startServer(t, await environmentIn(temporaryFolder()), ["--headless"]));
});

for (const era of ["legacy", "modern"]) {
  test(`the MCP Inspector's strict schema check passes in the ${era} protocol`, async () => {
    const folder = temporaryFolder();
    const config = join(folder, "servers.json");
    const entry = { command: binary, args: ["--headless"], env: await environmentIn(folder) };
    writeFileSync(config, JSON.stringify({ mcpServers: { illustrator: entry } }));
    const inspector = join(root, "tests/node/node_modules/.bin/mcp-inspector");
    const target = ["--config", config, "--server", "illustrator", "--protocol-era", era];
    const { status, stdout, stderr } = spawnSync(inspector, ["--cli", ...target, "--method", "tools/list", "--strict"], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder },
      encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /warning/i);
    assert.ok(JSON.parse(stdout).tools.some(({ name }) => name === "illustrator_execute_script"));
  });
}
