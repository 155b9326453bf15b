/**
 * ExtendScript's `UnitValue`. Arithmetic on one gives a plain number, since operators cannot be overloaded here.
 * @param {Object<string, any>} native
 * @param {Object<string, any>} host
 */
(function (native, host) {
  /** @type {Array<[string, number, RegExp]>} A unit's type, its size in points and its spellings. */
  const UNITS = [
    ["in", 72, /^(in|inch|inches)$/],
    ["ft", 864, /^(ft|foot|feet)$/],
    ["yd", 2592, /^(yd|yards?)$/],
    ["mi", 4561920, /^(mi|miles?)$/],
    ["mm", 72 / 25.4, /^(mm|millimeters?)$/],
    ["cm", 72 / 2.54, /^(cm|centimeters?)$/],
    ["m", 72 / 0.0254, /^(m|meters?)$/],
    ["km", 72 / 0.0000254, /^(km|kilometers?)$/],
    ["pt", 1, /^(pt|points?)$/],
    ["pc", 12, /^(pc|picas?)$/],
    ["px", 1, /^(px|pixels?)$/],
  ];

  /** @type {(name: any) => [string, number]} */
  const unitNamed = (name) => {
    for (let i = 0; i < UNITS.length; i++) if (UNITS[i][2].test(String(name).toLowerCase())) return UNITS[i];
    return ["?", NaN];
  };

  /** @param {number | string} [value] @param {string} [unit] */
  function UnitValue(value = 0, unit) {
    if (!new.target) return new UnitValue(value, unit);
    this.value = parseFloat(value);
    this.type = unitNamed(unit ?? String(value).replace(/^\s*[-+]?[\d.]+(e[-+]?\d+)?\s*|\s+$/g, ""))[0];
  }

  Object.assign(UnitValue.prototype, {
    /** @param {string} unit @returns {number} */
    as(unit) { return (this.value * unitNamed(this.type)[1]) / unitNamed(unit)[1]; },
    /** @param {string} unit @returns {boolean} */
    convert(unit) {
      const value = this.as(unit);
      if (isNaN(value)) return false;
      this.value = value;
      this.type = unitNamed(unit)[0];
      return true;
    },
    /** @returns {number} */
    valueOf() { return this.value; },
    /** @returns {string} */
    toString() { return `${this.value} ${this.type}`; },
  });
  host.hide(globalThis, "UnitValue", UnitValue);
});
