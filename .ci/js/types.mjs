// Runs the TypeScript compiler over plain JavaScript.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { correctedTypings } from "./typings.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const compiler = join(root, ".ci/node_modules/typescript/bin/tsc");
const COMMON = { allowJs: true, checkJs: true, noEmit: true, types: [], moduleDetection: "legacy" };

/** Checks scripts that share one scope against ExtendScript's built-ins and Illustrator's object model. */
export function checkExtendScript(paths) {
  const options = { noLib: true, strict: false, noImplicitAny: true, jsx: "preserve" };
  return compile(paths, options, { "adobe.d.ts": correctedTypings() });
}

/** Checks the panel against what Chromium 74 has. */
export function checkPanel(paths) {
  return compile(paths, { target: "es2019", lib: ["es2019", "dom", "dom.iterable"], strict: true }, {});
}

/** @returns {Promise<string[]>} One entry for each error, starting with its path from the project's root. */
async function compile(paths, options, generated) {
  const folder = mkdtempSync(join(tmpdir(), "check-js-"));
  try {
    for (const [name, text] of Object.entries(generated)) writeFileSync(join(folder, name), text);
    const files = [...Object.keys(generated), ...paths.map((path) => resolve(root, path))];
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...COMMON, ...options }, files }));
    await promisify(execFile)(process.execPath, [compiler, "-p", folder, "--pretty", "false"], { cwd: root });
    return [];
  } catch (error) {
    if (!error.stdout) throw error;
    const place = (_, path, line, column) =>
      `${relative(root, resolve(root, path)).replaceAll("\\", "/")}:${line}:${column}: `;
    return error.stdout
      .trimEnd()
      .split(/\n(?=\S)/)
      .map((entry) => entry.replace(/^(.+?)\((\d+),(\d+)\): error /, place));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
