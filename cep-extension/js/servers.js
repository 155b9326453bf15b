// Keeps a link for every file in the servers folder.
"use strict";

class Servers {
  /**
   * @param {string} folder
   * @param {Runner} runner
   * @param {() => void} onChange
   */
  constructor(folder, runner, onChange) {
    this.folder = folder;
    this.runner = runner;
    this.onChange = onChange;
    /** @type {Map<string, ServerLink>} */
    this.links = new Map();
  }

  /** @returns {void} */
  poll() {
    const files = Cep.listFolder(this.folder).filter((file) => /^[0-9a-f]{32}\.json$/.test(file));
    const names = files.map((file) => file.replace(".json", ""));
    for (const link of this.links.values()) {
      if (link.stage !== "paired" && !names.includes(link.name)) this.forget(link);
    }
    names.filter((name) => !this.links.has(name)).forEach((name) => this.add(name));
    this.links.forEach((link) => link.connectIfDue());
  }

  /** Tries every server again without waiting. */
  connectNow() {
    for (const link of this.links.values()) link.retryAtMs = 0;
    this.poll();
  }

  /** @param {string} name */
  add(name) {
    const file = Cep.readJson(`${this.folder}/${name}.json`);
    if (!Servers.isServerFile(file)) return;
    this.links.set(name, new ServerLink(name, file, this.runner, this.onChange));
    this.onChange();
  }

  /** @param {ServerLink} link */
  forget(link) {
    link.close();
    this.links.delete(link.name);
    this.onChange();
  }

  /**
   * @param {unknown} content
   * @returns {content is ServerFile}
   */
  static isServerFile(content) {
    const { port, serverSecret, panelSecret } = Object(content);
    const isPort = Number.isInteger(port) && port > 0 && port < 65536;
    return isPort && typeof serverSecret === "string" && typeof panelSecret === "string";
  }
}
