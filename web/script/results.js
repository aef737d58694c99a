// Making an experiment's runs on every core, and showing its report.

/** @import { Engine } from "./engine.js" */
/** @import { Plan, Report, Source } from "./types.js" */

import { element } from "../../src/render/replay/script/dom.js";
import { OutOfMemory } from "./engine.js";
import { download, reportFrame } from "./frames.js";
import { Job } from "./job.js";

/** @typedef {Uint8Array<ArrayBuffer>} Log Runs, as a results folder stores them. */

/** With more seconds left than this, the command line is suggested. */
const LONG_WAIT = 600;

/** @param {Source} source */
export function commandAdvice({ name }) {
  return `Save the experiment on the “Experiments” screen, and run: knightlab run ${name}.toml`;
}

/**
 * Makes the runs of `source` that `log` lacks, and gives a log of all of them.
 * @param {Engine} engine
 * @param {Job} job
 * @param {AbortSignal} signal
 * @param {Source} source
 * @param {Log} log
 * @returns {Promise<Log>}
 */
export async function makeRuns(engine, job, signal, source, log = new Uint8Array()) {
  const json = JSON.stringify(source);
  /** @type {Plan} */
  const { shards, tooLarge } = await engine.ask(signal, "plan", json, engine.cores);
  if (tooLarge) throw new Error(`${tooLarge}\n${commandAdvice(source)}`);
  const began = performance.now();
  const progress = Array.from({ length: shards }, () => ({ share: 0, runs: 0 }));
  const calls = progress.map((_, index) =>
    engine.call(signal, "runShard", [json, log, `${index + 1}/${shards}`], (made) => {
      progress[index] = made;
      const share = progress.reduce((sum, part) => sum + part.share, 0) / shards;
      const runs = progress.reduce((sum, part) => sum + part.runs, 0);
      job.showProgress(share, progressWords(source, runs, share, performance.now() - began));
    }),
  );
  try {
    const logs = await Promise.all(calls);
    job.say("");
    return new Uint8Array(await new Blob([log, ...logs]).arrayBuffer());
  } catch (error) {
    if (error instanceof OutOfMemory) error.message += `\n${commandAdvice(source)}`;
    throw error;
  }
}

/**
 * @param {Source} source
 * @param {number} runs
 * @param {number} share
 * @param {number} milliseconds
 */
function progressWords(source, runs, share, milliseconds) {
  if (milliseconds < 1000 || share === 0) return "";
  const seconds = Math.ceil(((milliseconds / 1000) * (1 - share)) / share);
  const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  const words = `${runs.toLocaleString("en")} made, about ${left} left.`;
  if (seconds < LONG_WAIT) return words;
  return `${words} The command line is faster, and can continue after a stop. ${commandAdvice(source)}`;
}

/**
 * Runs `source`, and puts its report and its downloads in `room`.
 * @param {Engine} engine
 * @param {Job} job
 * @param {Source} source
 * @param {HTMLElement} room
 */
export function runAndReport(engine, job, source, room) {
  room.replaceChildren();
  return job.start(async (signal) => {
    const began = performance.now();
    const log = await makeRuns(engine, job, signal, source);
    job.say("Writing the report.");
    /** @type {Report} */
    const { html, warnings } = await engine.ask(signal, "report", JSON.stringify(source), log);
    job.say(`Done in ${((performance.now() - began) / 1000).toFixed(1)} s.`);
    const downloads = new Downloads(engine, source, log, room);
    for (const warning of warnings) {
      room.append(Object.assign(element("p", warning), { className: "problem" }));
    }
    room.append(reportFrame(html, (path) => downloads.file(path)));
  });
}

/** The files of a finished experiment. Each is made when it is asked for. */
class Downloads {
  /**
   * @param {Engine} engine
   * @param {Source} source
   * @param {Log} log
   * @param {HTMLElement} room
   */
  constructor(engine, source, log, room) {
    this.engine = engine;
    this.values = [JSON.stringify(source), log];
    const buttons = ["report.pdf", "summary.csv", "runs.csv"].map((path) =>
      buttonOf(path, () => this.file(path)),
    );
    buttons.push(buttonOf("The whole folder", () => this.save(`${source.name}.zip`, "folder")));
    const status = Object.assign(element("div"), { className: "job" });
    const row = element("div", "Download", ...buttons, status);
    room.append(Object.assign(row, { className: "row downloads" }));
    this.job = new Job(`#${room.id} .job`);
  }

  /** @param {string} path */
  file(path) {
    this.save(path.slice(path.lastIndexOf("/") + 1), "file", path);
  }

  /**
   * @param {string} name
   * @param {string} maker The engine's function.
   * @param {string[]} more
   */
  save(name, maker, ...more) {
    this.job.start(async (signal) => {
      download(name, await this.engine.call(signal, maker, [...this.values, ...more]));
    });
  }
}

/**
 * @param {string} text
 * @param {() => void} onPress
 */
function buttonOf(text, onPress) {
  return Object.assign(element("button", text), { type: "button", onclick: onPress });
}
