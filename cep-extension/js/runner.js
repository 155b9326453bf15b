// Hands scripts to Illustrator one at a time, across all servers, in the order they arrived.
"use strict";

/**
 * @typedef {object} Job
 * @property {ServerLink} link
 * @property {number} id
 * @property {string} label
 * @property {string} script
 */

/**
 * @typedef {object} Call
 * @property {string} label
 * @property {number} startedAtMs
 * @property {number} durationMs
 * @property {boolean} failed CEP itself failed. What a script reports is for the server to read.
 */

const RECENT_CALLS = 50;
const CEP_FAILURE = "EvalScript error.";

class Runner {
  /** @param {() => void} onChange Called when `paused` or `running` has changed. */
  constructor(onChange) {
    this.onChange = onChange;
    this.paused = false;
    /** @type {Job[]} */
    this.queue = [];
    /** @type {{job: Job, startedAtMs: number} | null} */
    this.running = null;
    /** @type {Call[]} Newest first. */
    this.recent = [];
  }

  /** @param {Job} job */
  add(job) {
    this.queue.push(job);
    this.runNext();
  }

  /** @param {ServerLink} link */
  dropUnstarted(link) {
    this.queue = this.queue.filter((job) => job.link !== link);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.onChange();
    this.runNext();
  }

  /** @returns {{paused: boolean, running: {label: string, startedAtMs: number} | null}} */
  state() {
    const { paused, running } = this;
    return { paused, running: running && { label: running.job.label, startedAtMs: running.startedAtMs } };
  }

  /** @returns {void} */
  runNext() {
    const job = this.paused || this.running ? undefined : this.queue.shift();
    if (!job) return;
    this.running = { job, startedAtMs: Date.now() };
    // The servers are told first, since the panel may not get another turn until the script ends.
    this.onChange();
    try {
      Cep.evalScript(job.script, (result) => this.finish(job, "result", String(result)));
    } catch (error) {
      this.finish(job, "lost", `CEP refused the script: ${error}`);
    }
  }

  /**
   * @param {Job} job
   * @param {Reply["type"]} type
   * @param {string} text
   */
  finish(job, type, text) {
    if (!this.running || this.running.job !== job) return;
    const { startedAtMs } = this.running;
    const failed = type === "lost" || text === CEP_FAILURE;
    this.recent.unshift({ label: job.label, startedAtMs, durationMs: Date.now() - startedAtMs, failed });
    this.recent.splice(RECENT_CALLS);
    this.running = null;
    // A server that has its result must not still see the panel as busy with it.
    this.onChange();
    job.link.deliver(job.id, { type, text });
    this.runNext();
  }
}
