/**
 * ExtendScript's `File` and `Folder`. `files.rs` is the other half.
 * @param {Object<string, any>} native
 * @param {Object<string, any>} host
 */
(function (native, host) {
  const { create, defineProperty, defineProperties, getOwnPropertyDescriptors, setPrototypeOf } = Object;
  const IS_WINDOWS = native.os === "windows";
  const LINE_ENDS = { w: "\r\n", m: "\r", u: "\n" };
  const BYTE_ORDER_MARKS = [["\xef\xbb\xbf", "UTF-8"], ["\xff\xfe", "UTF-16LE"], ["\xfe\xff", "UTF-16BE"]];
  const PATH = "@path";
  const STREAM = "@stream";
  let current = native.current;

  /** @type {(name: any) => string} */
  const resolve = (name) => (name && name[PATH]) || native.resolve(current, String(name));

  /** A name that is no URI, such as one that `rename` takes, beside `path`. @type {(path: string, name: string) => string} */
  const beside = (path, name) => native.resolve(path, `../${name}`);

  /** @type {(path: string) => string} */
  const slashed = (path) =>
    IS_WINDOWS ? path.replace(/\\/g, "/").replace(/^(\w):/, (_, drive) => `/${drive.toLowerCase()}`) : path;

  /** The path in URI form, not yet encoded. @type {(path: string) => string} */
  const fullNameOf = (path) => {
    const [full, home] = [slashed(path), slashed(native.home)];
    return home.length > 1 && `${full}/`.indexOf(`${home}/`) === 0 ? `~${full.slice(home.length)}` : full;
  };

  /** @type {(path: string) => boolean} */
  const isFolder = (path) => (native.status(path) || [])[0] === 1;

  /** @type {(kind: "File" | "Folder", path: string) => object} */
  host.entry = (kind, path) => {
    const entry = create((kind === "File" ? File : Folder).prototype);
    host.hide(entry, PATH, path);
    entry.error = "";
    if (kind === "File") {
      entry.encoding = "CP1252";
      entry.lineFeed = IS_WINDOWS ? "Windows" : "Macintosh";
    }
    return entry;
  };

  /** @type {(entry: any, succeeded: boolean) => boolean} */
  const report = (entry, succeeded) => {
    entry.error = succeeded ? "" : native.status(entry[PATH]) ? "I/O error" : "File or folder does not exist";
    return succeeded;
  };

  /** Without `new`, either constructor gives whatever kind is on disk. @param {any} [name] */
  function File(name) {
    const path = name === undefined ? native.resolve(native.temp, `tmp${Date.now()}`) : resolve(name);
    return host.entry(!new.target && isFolder(path) ? "Folder" : "File", path);
  }

  /** @param {any} [name] */
  function Folder(name) {
    const path = name === undefined ? current : resolve(name);
    return host.entry(!new.target && native.status(path) && !isFolder(path) ? "File" : "Folder", path);
  }

  const entryMembers = {
    get fsName() { return this[PATH]; },
    get fullName() { return fullNameOf(this[PATH]); },
    get absoluteURI() { return encodeURI(this.fullName); },
    get relativeURI() { return this.getRelativeURI(); },
    get displayName() { return slashed(this[PATH]).replace(/^[^]*\//, ""); },
    get name() { return encodeURI(this.displayName); },
    get path() { return this.absoluteURI.replace(/\/?[^/]*$/, ""); },
    get parent() {
      const parent = native.resolve(this[PATH], "..");
      return parent === this[PATH] ? null : host.entry("Folder", parent);
    },
    get exists() { return this[PATH] !== "" && native.status(this[PATH]) !== undefined; },
    get alias() { return false; },
    get modified() { return this.exists ? new Date(native.status(this[PATH])[2]) : null; },
    get created() { return this.exists ? new Date(native.status(this[PATH])[3]) : null; },
    /** @returns {string} */
    toString() { return this.absoluteURI; },
    /** @returns {null} */
    resolve() { return null; },
    /** @returns {boolean} */
    remove() { return report(this, native.remove(this[PATH])); },
    /** @param {string} name @returns {boolean} */
    rename(name) {
      const path = beside(this[PATH], name);
      if (!report(this, native.rename(this[PATH], path))) return false;
      this[PATH] = path;
      return true;
    },
    /** @param {string} name @returns {boolean} */
    changePath(name) {
      this[PATH] = native.resolve(this[PATH], String(name));
      return true;
    },
    /** @param {any} [base] @returns {string} */
    getRelativeURI(base) {
      const from = slashed(base === undefined ? current : resolve(base)).replace(/\/$/, "").split("/");
      const to = slashed(this[PATH]).split("/");
      let shared = 0;
      while (shared < from.length && from[shared] === to[shared]) shared++;
      return encodeURI(new Array(from.length - shared + 1).join("../") + to.slice(shared).join("/"));
    },
    execute() { throw host.lacking("File.execute"); },
  };

  /** @type {(file: any) => boolean} */
  const isBinary = (file) => /^binary$/i.test(file.encoding);

  /** @type {(file: any, text: string) => string | undefined} */
  const encode = (file, text) =>
    isBinary(file)
      ? text.replace(/[^\0-\xff]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) & 255))
      : native.encode(text, file.encoding);

  /** @type {(file: any, bytes: string) => string} */
  const decode = (file, bytes) => (isBinary(file) ? bytes : native.decode(bytes, file.encoding) || "");

  /** The open file's bytes, read again after a write. @type {(file: any) => string} */
  const bytesOf = (file) => {
    const stream = file[STREAM];
    return stream ? (stream.bytes ??= native.readBytes(file[PATH]) || "") : "";
  };

  const fileMembers = {
    get length() { return this.exists ? native.status(this[PATH])[1] : -1; },
    get readonly() { return this.exists && native.status(this[PATH])[4] === 1; },
    get hidden() { return this.displayName.charAt(0) === "."; },
    get eof() { return this.tell() >= bytesOf(this).length; },
    /** @param {string} mode r, w, e or a @returns {boolean} */
    open(mode) {
      const path = this[PATH];
      const stream = { mode: String(mode).charAt(0).toLowerCase(), position: 0, bytes: undefined };
      if (stream.mode === "r") stream.bytes = native.readBytes(path);
      const opened =
        stream.mode === "r" ? stream.bytes !== undefined
        : stream.mode === "w" ? native.truncate(path)
        : /[ea]/.test(stream.mode) && native.writeBytes(path, 0, "");
      host.hide(this, STREAM, opened ? stream : null);
      if (opened && stream.mode === "a") stream.position = this.length;
      for (let i = 0; opened && stream.mode === "r" && !isBinary(this) && i < BYTE_ORDER_MARKS.length; i++) {
        const [mark, encoding] = BYTE_ORDER_MARKS[i];
        if (stream.bytes.slice(0, mark.length) !== mark) continue;
        stream.position = mark.length;
        this.encoding = encoding;
      }
      return report(this, opened);
    },
    /** @returns {boolean} */
    close() {
      host.hide(this, STREAM, null);
      return true;
    },
    /** @returns {number} */
    tell() { return this[STREAM] ? this[STREAM].position : 0; },
    /** @param {number} offset @param {number} [from] 0 the start, 1 here, 2 back from the end @returns {boolean} */
    seek(offset, from) {
      const position = from === 2 ? this.length - offset : from === 1 ? this.tell() + offset : Number(offset);
      if (!this[STREAM] || !(position >= 0 && position <= this.length)) return false;
      this[STREAM].position = position;
      return true;
    },
    /** @param {number} [count] characters @returns {string} */
    read(count) {
      if (!this[STREAM]) return "";
      const [bytes, start] = [bytesOf(this), this.tell()];
      const text = count === undefined
        ? decode(this, bytes.slice(start))
        : decode(this, bytes.substr(start, count * 4)).slice(0, count);
      this[STREAM].position = count === undefined ? bytes.length : start + (encode(this, text) || text).length;
      return isBinary(this) ? text : text.replace(/\r\n?/g, "\n");
    },
    /** @returns {string} */
    readch() { return this.read(1); },
    /** @returns {string} */
    readln() {
      if (!this[STREAM]) return "";
      const [bytes, start] = [bytesOf(this), this.tell()];
      const [cr, lf] = [encode(this, "\r") || "\r", encode(this, "\n") || "\n"];
      const isAt = (index, unit) => bytes.substr(index, unit.length) === unit;
      let end = start;
      while (end < bytes.length && !isAt(end, cr) && !isAt(end, lf)) end += lf.length;
      this[STREAM].position = Math.min(bytes.length, end + (isAt(end, cr + lf) ? 2 : 1) * lf.length);
      return decode(this, bytes.slice(start, end));
    },
    /** @param {...any} parts @returns {boolean} */
    write(...parts) {
      const stream = this[STREAM];
      let text = "";
      for (let i = 0; i < parts.length; i++) text += String(parts[i]);
      const lineEnd = LINE_ENDS[String(this.lineFeed).charAt(0).toLowerCase()] || "\n";
      const bytes = encode(this, isBinary(this) ? text : text.replace(/\r\n|\n/g, lineEnd));
      if (!stream || stream.mode === "r" || bytes === undefined) return report(this, false);
      if (!report(this, native.writeBytes(this[PATH], stream.position, bytes))) return false;
      stream.position += bytes.length;
      stream.bytes = undefined;
      return true;
    },
    /** @param {...any} parts @returns {boolean} */
    writeln(...parts) { return this.write.apply(this, parts.concat("\n")); },
    /** @param {any} target @returns {boolean} */
    copy(target) { return report(this, native.copy(this[PATH], resolve(target))); },
    openDlg: () => null,
    saveDlg: () => null,
    createAlias() { throw host.lacking("File.createAlias"); },
  };

  const folderMembers = {
    /** @returns {boolean} */
    create() { return report(this, native.createFolder(this[PATH])); },
    /** @param {string | RegExp | Function} [mask] @returns {object[] | null} */
    getFiles(mask = "*") {
      const paths = native.list(this[PATH]);
      if (!paths) return null;
      const pattern = typeof mask !== "string" ? mask
        : new RegExp(`^${mask.replace(/[.+^${}()|[\]\\]/g, "\\$&").replace(/\*/g, "[^]*").replace(/\?/g, ".")}$`, "i");
      const entries = [];
      for (let i = 0; i < paths.length; i++) {
        const entry = host.entry(isFolder(paths[i]) ? "Folder" : "File", paths[i]);
        if (typeof pattern === "function" ? pattern(entry) : pattern.test(entry.displayName)) entries.push(entry);
      }
      return entries;
    },
    selectDlg: () => null,
  };

  for (const [kind, members] of [[File, fileMembers], [Folder, folderMembers]]) {
    setPrototypeOf(defineProperties(kind.prototype, getOwnPropertyDescriptors(members)), entryMembers);
    host.hide(kind.prototype, "@tag", kind.name);
    kind.fs = { windows: "Windows", macos: "Macintosh" }[native.os] || "Unix";
    kind.encode = (text) => encodeURI(text);
    kind.decode = (text) => decodeURIComponent(text);
    kind.isEncodingAvailable = (name) => /^binary$/i.test(name) || native.encode("", String(name)) !== undefined;
    host.hide(globalThis, kind.name, kind);
  }
  // Nobody is there to answer, so a dialog is cancelled at once.
  File.openDialog = File.saveDialog = Folder.selectDialog = () => null;

  const userData = { windows: "~/AppData/Roaming", macos: "~/Library/Application Support" }[native.os] || "~/.config";
  const places = { desktop: "~/Desktop", myDocuments: "~/Documents", userData };
  for (const name in places) defineProperty(Folder, name, { get: () => new Folder(places[name]) });
  for (const name of ["appData", "appPackage", "commonFiles", "startup", "system", "trash"]) {
    defineProperty(Folder, name, { get() { throw host.lacking(`Folder.${name}`); } });
  }
  defineProperty(Folder, "temp", { get: () => host.entry("Folder", native.resolve(native.temp, ".")) });
  defineProperty(Folder, "current", { get: () => new Folder(), set: (folder) => void (current = resolve(folder)) });
});
