// Adobe's object model for the type check: the types-for-adobe typings, corrected, with jsx/types on top.

import { readFileSync } from "node:fs";

const upstream = new URL("../node_modules/types-for-adobe/", import.meta.url);
const additions = new URL("../../jsx/types/illustrator.d.ts", import.meta.url);

// ScriptUI is left out: the runtime shows no windows, and its names (Bounds, Group, Image) are wanted for other things.
const FILES = ["shared/JavaScript.d.ts", "shared/global.d.ts", "Illustrator/2022/index.d.ts"];

/** A class or interface: its opening line, its name and its members. */
const DECLARATION = /^((?:declare )?(?:class|interface) ([\w$]+)[^\n]*\{\n)([^]*?)^\}/gm;

/** A member, on one line or with a parameter a line, and its name. Call and construct signatures count as `new`. */
const MEMBER = /^ {2}(?:readonly )?([\w$]+|(?=\())[^\n]*\n(?:(?: {4}| {2}\))[^\n]*\n)*/gm;

/** The typings as one text, without the members that jsx/types/illustrator.d.ts declares again. */
export function correctedTypings() {
  const replaced = membersByType(withoutComments(readFileSync(additions, "utf8")));
  return upstreamTypings().replace(DECLARATION, (_, opening, type, members) => {
    const kept = members.replace(MEMBER, (member, name) => (replaced.get(type)?.has(name || "new") ? "" : member));
    return `${opening}${kept}}`;
  });
}

/** The members of `app`, each of which Illustrator also offers as a global. */
export function applicationMembers() {
  return membersByType(upstreamTypings()).get("Application");
}

function upstreamTypings() {
  const text = FILES.map((file) => readFileSync(new URL(file, upstream), "utf8")).join("\n");
  return (
    withoutComments(text)
      // No class has static members; the typings mark many instance members so.
      .replace(/^ {2}static /gm, "  ")
      // A collection has an index and a length, but no array methods.
      .replace(/^(declare class \w+) extends Array<(\w+)> \{/gm, "$1 {\n  readonly [index: number]: $2")
      // Color becomes a union.
      .replace(/^declare class Color \{\}$/m, "")
      .replace(/ extends Color \{/g, " {")
  );
}

function withoutComments(text) {
  return text.replace(/\r/g, "").replace(/^ *\/\*\*[^]*?\*\/\n|^\/\/.*\n/gm, "");
}

function membersByType(text) {
  const types = new Map();
  for (const [, , type, members] of text.matchAll(DECLARATION)) {
    const names = [...members.matchAll(MEMBER)].map(([, name]) => name || "new");
    types.set(type, new Set([...(types.get(type) ?? []), ...names]));
  }
  return types;
}
