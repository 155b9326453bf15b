/**
 * ExtendScript's own globals (`$`, the dialogs, what every object inherits).
 * @param {Object<string, any>} native
 * @param {Object<string, any>} host
 */
(function (native, host) {
  const { defineProperty, keys } = Object;
  const { stringify } = JSON;
  const global = globalThis;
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
  host.dollar = dollar;
});
