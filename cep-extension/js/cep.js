// Everything that the panel asks of CEP.
"use strict";

const Cep = {
  /**
   * On macOS this can block the panel until the script ends.
   * @param {string} script
   * @param {(result: string) => void} done
   */
  evalScript(script, done) {
    window.__adobe_cep__.evalScript(script, done);
  },

  /** @returns {CepHostEnvironment} */
  hostEnvironment() {
    return JSON.parse(window.__adobe_cep__.getHostEnvironment());
  },

  /** @param {() => void} listener */
  onThemeChange(listener) {
    window.__adobe_cep__.addEventListener("com.adobe.csxs.events.ThemeColorChanged", listener);
  },

  /**
   * CEP names only the application data folder, which is two levels below the user's on both systems.
   * @returns {string}
   */
  userFolder() {
    const path = decodeURI(window.__adobe_cep__.getSystemPath("userData")).replace(/^file:\/\/(\/(?=[A-Z]:))?/i, "");
    return path.replace(/(\/[^/]+){2}\/?$/, "");
  },

  /**
   * @param {string} path
   * @returns {string[]} No names if the folder is missing.
   */
  listFolder(path) {
    const listing = window.cep.fs.readdir(path);
    return listing.err === 0 ? listing.data : [];
  },

  /**
   * @param {string} path
   * @returns {unknown} Null if the file cannot be read as JSON.
   */
  readJson(path) {
    try {
      return JSON.parse(window.cep.fs.readFile(path).data);
    } catch {
      return null;
    }
  },
};
