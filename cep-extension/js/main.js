// Puts the panel together and starts it.
"use strict";

/** Well inside the 1.5 s that a new server waits for a panel. */
const POLL_INTERVAL_MS = 200;

/** @returns {void} */
function startPanel() {
  /** @type {Runner} */
  const runner = new Runner(() => {
    servers.links.forEach((link) => link.reportState());
    view.refresh();
  });
  const folder = SETTINGS.serversDir || `${Cep.userFolder()}/.illustrator-mcp/servers`;
  /** @type {Servers} */
  const servers = new Servers(folder, runner, () => view.refresh());
  const view = new View(runner, servers);

  View.applyTheme();
  Cep.onThemeChange(View.applyTheme);
  view.refresh();
  setInterval(() => {
    servers.poll();
    if (runner.running || runner.paused) view.drawRunning();
  }, POLL_INTERVAL_MS);
  servers.poll();
}

startPanel();
