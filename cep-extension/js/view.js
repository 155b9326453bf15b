// Shows the panel's state. Labels come from outside, so all text goes into the page as text nodes.
"use strict";

class View {
  /**
   * @param {Runner} runner
   * @param {Servers} servers
   */
  constructor(runner, servers) {
    this.runner = runner;
    this.servers = servers;
    this.drawScheduled = false;
    this.clock = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit" });
    const illustrator = `Illustrator ${Cep.hostEnvironment().appVersion}`;
    View.element("versions").textContent = `illustrator-mcp ${SETTINGS.version} \u00b7 ${illustrator}`;
    View.element("connect").onclick = () => servers.connectNow();
    View.element("pause").onclick = () => runner.setPaused(!runner.paused);
  }

  /** Draws with the next frame, so that drawing never delays a call. */
  refresh() {
    if (this.drawScheduled) return;
    this.drawScheduled = true;
    requestAnimationFrame(() => {
      this.drawScheduled = false;
      this.drawConnection();
      this.drawRunning();
      this.drawRecent();
    });
  }

  /** @returns {void} */
  drawConnection() {
    const [state, status, detail] = this.describeConnection();
    document.body.dataset.state = state;
    View.element("status").textContent = status;
    View.element("detail").textContent = detail;
    View.element("pause").textContent = this.runner.paused ? "Resume" : "Pause";
  }

  /** @returns {[string, string, string]} The state's name for the style sheet, a heading and a sentence. */
  describeConnection() {
    const links = Array.from(this.servers.links.values());
    const ports = links.filter((link) => link.stage === "paired").map((link) => link.file.port);
    if (this.runner.paused) return ["paused", "Paused", "No script starts until you resume."];
    if (ports.length === 1) return ["connected", "Connected", `1 server, on port ${ports[0]}`];
    if (ports.length > 1) return ["connected", "Connected", `${ports.length} servers, on ports ${ports.join(", ")}`];
    let advice = "Start or restart your AI assistant. The panel finds its server by itself.";
    if (links.some((link) => link.taken)) {
      advice = "The server is using the panel of another Illustrator. Close that panel to use this one.";
    } else if (links.some((link) => !link.compatible)) {
      advice = "The server is of another version. Run \u201cillustrator-mcp install\u201d and restart Illustrator.";
    }
    return ["disconnected", "Not connected", advice];
  }

  /** @returns {void} */
  drawRunning() {
    const { running, queue } = this.runner;
    const figures = running ? [View.duration(Date.now() - running.startedAtMs)] : [];
    if (queue.length > 0) figures.push(`${queue.length} waiting`);
    View.element("running").classList.toggle("idle", !running);
    View.element("running-label").textContent = running ? running.job.label : "Nothing";
    View.element("running-time").textContent = figures.join(" \u00b7 ");
  }

  /** @returns {void} */
  drawRecent() {
    const list = View.element("calls");
    list.textContent = "";
    list.append(...this.runner.recent.map((call) => this.row(call)));
    View.element("no-calls").hidden = this.runner.recent.length > 0;
  }

  /**
   * @param {Call} call
   * @returns {HTMLElement}
   */
  row(call) {
    const row = document.createElement("li");
    row.className = call.failed ? "call failed" : "call";
    row.title = call.label;
    row.append(
      View.span("figure", this.clock.format(call.startedAtMs)),
      View.span("label", call.label),
      View.span("figure", call.failed ? "failed" : View.duration(call.durationMs))
    );
    return row;
  }

  /** Takes the background from Illustrator, and the text colours that suit it. */
  static applyTheme() {
    const { red, green, blue } = Cep.hostEnvironment().appSkinInfo.panelBackgroundColor.color;
    const root = document.documentElement;
    root.style.setProperty("--background", `rgb(${[red, green, blue].map(Math.round).join(", ")})`);
    root.classList.toggle("light", (red + green + blue) / 3 > 127);
  }

  /**
   * @param {number} milliseconds
   * @returns {string}
   */
  static duration(milliseconds) {
    return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
  }

  /**
   * @param {string} className
   * @param {string} textContent
   * @returns {HTMLElement}
   */
  static span(className, textContent) {
    return Object.assign(document.createElement("span"), { className, textContent });
  }

  /**
   * @param {string} id
   * @returns {HTMLElement}
   */
  static element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }
}
