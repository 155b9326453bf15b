/**
 * Removes every built-in that ExtendScript lacks. The other host scripts have taken what they need by now.
 * @param {Object<string, any>} native
 * @param {Object<string, any>} host
 */
(function (native, host) {
  const { getOwnPropertyNames } = Object;
  const global = globalThis;
  const FUNCTION = "length name prototype";
  const DATE_PARTS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];

  /** @type {Array<[object, string]>} Each built-in object and the members that stay. */
  const KEPT = [
    [Object, FUNCTION],
    [Object.prototype, "__proto__ constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString " +
      "toString valueOf reflect toSource watch unwatch"],
    [Function.prototype, "apply call constructor length name toString"],
    [Array, FUNCTION],
    [Array.prototype, "concat constructor join length pop push reverse shift slice sort splice toLocaleString " +
      "toString unshift"],
    [String, `${FUNCTION} fromCharCode`],
    [String.prototype, "anchor big blink bold charAt charCodeAt concat constructor fixed fontcolor fontsize indexOf " +
      "italics lastIndexOf length link localeCompare match replace search slice small split strike sub substr " +
      "substring sup toLocaleLowerCase toLocaleUpperCase toLowerCase toString toUpperCase valueOf"],
    [Number, `${FUNCTION} MAX_VALUE MIN_VALUE NaN NEGATIVE_INFINITY POSITIVE_INFINITY`],
    [Math, "E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2 abs acos asin atan atan2 ceil cos exp floor log max min pow " +
      "random round sin sqrt tan"],
    [Date.prototype, "constructor getTime getTimezoneOffset getYear setTime setYear toDateString toGMTString " +
      "toLocaleDateString toLocaleString toLocaleTimeString toString toTimeString toUTCString valueOf " +
      DATE_PARTS.map((part) => `get${part} getUTC${part} set${part} setUTC${part}`).join(" ")],
    [RegExp, FUNCTION],
    [Error, FUNCTION],
    [Error.prototype, "constructor description fileName line message name number toString"],
    [global, "Array Boolean Date Error EvalError Function Infinity Math NaN Number Object RangeError ReferenceError " +
      "RegExp String SyntaxError TypeError URIError decodeURI decodeURIComponent encodeURI encodeURIComponent escape " +
      "eval isFinite isNaN parseFloat parseInt undefined unescape"],
  ];

  const doomed = KEPT.flatMap(([object, names]) => {
    const kept = new Set(names.split(" "));
    const present = object === global ? native.builtInGlobals : getOwnPropertyNames(object);
    return present.filter((name) => !kept.has(name)).map((name) => [object, name]);
  });
  for (const [object, name] of doomed) delete object[name];
});
