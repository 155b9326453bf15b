/**
 * ExtendScript's own globals (`$`, the dialogs, what every object inherits) and the way into a script.
 * @param {Object<string, any>} native
 * @param {Object<string, any>} host
 */
(function (native, host) {
  const { defineProperty, keys } = Object;
  const { stringify } = JSON;
  const global = globalThis;
  const globalEval = eval;
  const HostFile = File;
  const toText = String;
  const environment = Object.create(null);

  /** @param {any} value @param {any[]} [outer] the objects that hold it, to end a cycle @returns {string} */
  function sourceOf(value, outer = []) {
    if (typeof value === "string") return stringify(value);
    if (value === null || typeof value !== "object" || value instanceof RegExp) return toText(value);
    if (value instanceof Date) return `(new Date(${value.getTime()}))`;
    if (value instanceof Error) return `(new ${value.name}(${stringify(value.message)}))`;
    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
      return `(new ${value.constructor.name}(${sourceOf(value.valueOf())}))`;
    }
    for (let i = 0; i < outer.length; i++) if (outer[i] === value) return "{}";
    const [names, inner, parts] = [keys(value), outer.concat([value]), []];
    for (let i = 0; i < names.length; i++) {
      const label = /^[a-z_$][\w$]*$/i.test(names[i]) ? names[i] : stringify(names[i]);
      parts.push((value instanceof Array ? "" : `${label}:`) + sourceOf(value[names[i]], inner));
    }
    if (value instanceof Array) return `[${parts.join(", ")}]`;
    return outer.length ? `{${parts.join(", ")}}` : `({${parts.join(", ")}})`;
  }

  /** @param {any} object @returns {object} */
  function reflectionOf(object) {
    const name = object.constructor ? object.constructor.name : "Object";
    const [properties, methods] = [[], []];
    const add = (list, member) => list.push({ name: member, toString: () => member });
    const isHostObject = object["@tag"] !== undefined;
    for (const member in object) add(!isHostObject && typeof object[member] === "function" ? methods : properties, member);
    const hostMethods = isHostObject ? native.methodsOf(name) : [];
    for (let i = 0; i < hostMethods.length; i++) add(methods, hostMethods[i]);
    return { name, properties, methods, find: (member) => (member in object ? { name: member } : null) };
  }

  /** @type {(name: string) => Function} */
  const lacking = (name) => function () { throw host.lacking(name); };

  defineProperty(Object.prototype, "reflect", {
    /** @returns {object} */
    get() { return reflectionOf(this); },
    /** @param {any} value */
    set(value) { defineProperty(this, "reflect", { __proto__: null, value, writable: true, enumerable: true, configurable: true }); },
  });
  host.hide(Object.prototype, "toSource", /** @returns {string} */ function () { return sourceOf(this); });
  host.hide(Object.prototype, "watch", lacking("Object.watch"));
  host.hide(Object.prototype, "unwatch", lacking("Object.unwatch"));
  host.hide(global, "uneval", (value) => sourceOf(value));
  host.hide(global, "localize", (text) => (typeof text === "object" ? text.en_US ?? text.en : toText(text)));
  for (const name of ["BridgeTalk", "ExternalObject", "ScriptUI", "Socket", "Window", "XML", "XMLList"]) {
    host.hide(global, name, lacking(name));
  }

  /** A script file's text, with its includes in place and its other directives blank. @type {(file: any, depth: number) => string} */
  const loadScript = (file, depth) => {
    if (depth > 32) throw host.fault(27, "Stack overrun");
    file.encoding = "UTF-8";
    if (!file.open("r")) throw host.fault(48, "File or folder does not exist");
    const text = file.read();
    file.close();
    return text.replace(/^[ \t]*(?:#|\/\/@)(include|includepath|target|targetengine|script|strict)\b(.*)$/gm, (_, name, rest) => {
      if (name === "includepath") throw host.lacking("#includepath");
      if (name !== "include") return "";
      const included = new HostFile(file.parent);
      included.changePath(rest.replace(/^[\s"']+|[\s"';]+$/g, ""));
      return loadScript(included, depth + 1);
    });
  };

  let lastTimerRead = Date.now();
  const dollar = {
    version: "4.5.6",
    build: "0",
    engineName: "transient",
    locale: "en_US",
    decimalPoint: ".",
    os: { windows: "Windows", macos: "Macintosh OS" }[native.os] || native.os,
    global,
    fileName: "",
    stack: "",
    level: 0,
    strict: false,
    get line() { return new Error().line; },
    get hiresTimer() { return -(lastTimerRead - (lastTimerRead = Date.now())) * 1000; },
    /** @param {any} name @returns {any} */
    evalFile(name) {
      const [file, outer] = [new HostFile(name), dollar.fileName];
      dollar.fileName = file.absoluteURI;
      try {
        return globalEval(loadScript(file, 0));
      } finally {
        dollar.fileName = outer;
      }
    },
    /** @param {number} milliseconds */
    sleep(milliseconds) { if (native.sleep(Number(milliseconds))) host.awaitStop(); },
    getenv: (name) => environment[name] ?? native.getenv(toText(name)) ?? null,
    setenv: (name, value) => void (environment[name] = toText(value)),
    // Illustrator shows these only in a debugger, and none is attached.
    write() {},
    writeln() {},
    bp() {},
    gc() {},
    toString: () => "[object Helper]",
  };

  // Nobody is there to answer, so a dialog is dismissed at once.
  const fixed = { $: dollar, alert() {}, confirm: () => false, prompt: () => null };
  for (const name in fixed) host.reserve(name, () => fixed[name], () => {});

  host.hide(global, "__restoreHostGlobals", () => {
    for (let i = 0; i < host.reserved.length; i++) defineProperty(global, host.reserved[i][0], host.reserved[i][1]);
  });

  /**
   * A script's function declarations take effect before its first statement, which therefore puts the host's
   * globals back. It also makes a leading "use strict" the plain string that it is in ExtendScript.
   * @type {(script: string) => string}
   */
  host.run = (script) => toText(globalEval(`__restoreHostGlobals();${script}`));
});
