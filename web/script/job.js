// Work that takes a while: its progress, its stop button, and the message if it fails.

import { element, find } from "../../src/render/replay/script/dom.js";
import { OutOfMemory } from "./engine.js";

/** One piece of work at a time. Starting it again stops the work before. */
export class Job {
  /** @param {string} selector Where it shows how it is getting on. */
  constructor(selector) {
    this.controller = new AbortController();
    this.bar = Object.assign(element("progress"), { ariaLabel: "Progress" });
    this.words = element("span");
    const stop = Object.assign(element("button", "Stop"), { type: "button" });
    stop.addEventListener("click", () => {
      this.stop();
      this.say("Stopped.");
    });
    this.working = Object.assign(element("span", this.bar, stop), { className: "working" });
    this.problem = Object.assign(element("pre"), { className: "problem", role: "alert" });
    find(selector, HTMLElement).append(this.working, this.words, this.problem);
    this.stop();
  }

  stop() {
    this.controller.abort();
    this.working.hidden = true;
    this.problem.hidden = true;
    this.say("");
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async start(work) {
    this.stop();
    this.controller = new AbortController();
    const { signal } = this.controller;
    this.bar.removeAttribute("value");
    this.working.hidden = false;
    try {
      await work(signal);
      if (!signal.aborted) this.working.hidden = true;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  /** @param {unknown} error */
  fail(error) {
    this.stop();
    this.problem.textContent = error instanceof Error ? error.message : `${error}`;
    if (error instanceof OutOfMemory) {
      this.problem.prepend(
        "This seems to need more memory than the browser allows. The error is: ",
      );
    }
    this.problem.hidden = false;
  }

  /** @param {string} words */
  say(words) {
    this.words.textContent = words;
  }

  /**
   * @param {number} share
   * @param {string} words
   */
  showProgress(share, words) {
    this.bar.value = share;
    this.say(words);
  }
}
