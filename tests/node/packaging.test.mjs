import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

import { binary, root, temporaryFolder } from "./support/server.mjs";

const run = (program, args, options) => execFileSync(program, args, { encoding: "utf8", cwd: root, ...options });
const mcpb = (...args) => run(join(root, "tests/node/node_modules/.bin/mcpb"), args);

test("the bundle validates, has the binary's version, and starts a binary that was unpacked as mode 0600", () => {
  const folder = temporaryFolder();
  const [standIn, bundle, unpacked] = ["stand-in", "bundle.mcpb", "un $packed"].map((name) => join(folder, name));
  // The debug binary is too large to compress in a quick test.
  writeFileSync(standIn, '#!/bin/sh\nexec "$REAL_BINARY" --version\n');
  run("sh", ["packaging/bundle.sh", standIn, standIn, bundle]);
  mcpb("unpack", bundle, unpacked);
  mcpb("validate", join(unpacked, "manifest.json"));

  const { version, server } = JSON.parse(readFileSync(join(unpacked, "manifest.json"), "utf8"));
  const { darwin, win32 } = server.mcp_config.platform_overrides;
  const expand = (text) => text.replace("${__dirname}", () => unpacked);
  chmodSync(join(unpacked, server.entry_point), 0o600);
  const printed = run(darwin.command, darwin.args.map(expand), { env: { ...process.env, REAL_BINARY: binary } });
  assert.equal(printed, `illustrator-mcp ${version}\n`);
  assert.deepEqual(readFileSync(expand(win32.command)), readFileSync(standIn));
});

test("the crate's package holds the licences and all that the binary embeds", () => {
  const packaged = new Set(run("cargo", ["package", "--list", "--allow-dirty", "--locked"]).split("\n"));
  const filesUnder = (folder) =>
    readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(root, join(entry.parentPath, entry.name)));
  const embedded = filesUnder("src").flatMap((source) => {
    const text = readFileSync(join(root, source), "utf8");
    const files = [...text.matchAll(/include_(?:str|bytes)!\(\s*"([^"]+)"/g)].map(([, path]) => join(dirname(source), path));
    const folders = [...text.matchAll(/#\[folder = "([^"]+)"\]/g)].map(([, folder]) => folder);
    return [source, ...files, ...folders.flatMap(filesUnder)];
  });
  assert.ok(embedded.includes("cep-extension/index.html"));
  const needed = [...embedded, "LICENSE", "LICENSE-DEJAVU", ".env.example", "install-cep.sh", "install-cep.bat"];
  assert.deepEqual(needed.filter((path) => !packaged.has(path)), []);
});
