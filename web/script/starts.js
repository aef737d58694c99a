// The map of one cell's starts, from which each run can be replayed.

/** @import { Engine } from "./engine.js" */
/** @import { Viewer } from "./frames.js" */
/** @import { Source, Start, Starts } from "./types.js" */

import { element, find } from "../../src/render/replay/script/dom.js";
import { boardOf } from "./grid.js";
import { Job } from "./job.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

const INVITATION = "Each square is a start. Press one to watch its search.";

export class StartMap {
  /**
   * @param {Engine} engine
   * @param {Viewer} viewer
   */
  constructor(engine, viewer) {
    this.engine = engine;
    this.viewer = viewer;
    this.dialog = find("#map", HTMLDialogElement);
    this.room = find("#map-board", HTMLElement);
    this.legend = find("#map-legend", HTMLElement);
    this.story = find("#map-story", HTMLElement);
    this.job = new Job("#map-job");
    this.dialog.addEventListener("close", () => this.job.stop());
  }

  /**
   * @param {Source} source
   * @param {string} board
   * @param {string} heuristic
   */
  show(source, board, heuristic) {
    const series = [JSON.stringify(source), board, heuristic];
    find("#map-title", HTMLElement).textContent = `${heuristic} on ${board}`;
    for (const part of [this.room, this.legend, this.story]) part.replaceChildren();
    this.dialog.showModal();
    this.job.start(async (signal) => {
      /** @type {Starts} */
      const map = await this.engine.ask(signal, "starts", ...series);
      const choices = map.starts.map((start) => this.choiceOf(map, start, series));
      this.room.replaceChildren(boardOf(map, choices));
      this.legend.replaceChildren(...legendOf(map));
      this.room.querySelector("button")?.focus();
      this.story.textContent = choices.length > 0 ? INVITATION : "No tour can start on this board.";
    });
  }

  /**
   * @param {Starts} map
   * @param {Start} start
   * @param {string[]} series
   * @returns {import("./grid.js").Choice}
   */
  choiceOf(map, start, series) {
    const isLabelled = start.isSolved || !map.backtracks;
    const button = element("button", isLabelled ? COMPACT.format(start.calls) : "✕");
    button.ariaLabel = start.story;
    button.classList.toggle("failed", !start.isSolved);
    button.classList.toggle("dark", start.isSolved && start.isDark);
    if (start.isSolved) button.style.background = start.colour;
    for (const event of ["pointerenter", "focus"]) {
      button.addEventListener(event, () => this.story.replaceChildren(start.story));
    }
    const values = [...series, `${start.row},${start.col}`];
    button.addEventListener("click", () =>
      this.viewer.show((signal) => this.engine.call(signal, "replayRun", values)),
    );
    return { at: [start.row, start.col], button };
  }
}

/** @param {Starts} map */
function legendOf({ backtracks, scale, starts }) {
  const hasFailures = starts.some(({ isSolved }) => !isSolved);
  if (!backtracks) {
    return [
      `Each number counts the squares visited.${hasFailures ? " Red means that the walk got stuck." : ""}`,
    ];
  }
  const parts = [element("span", "Each number counts the calls from that start.")];
  if (scale) {
    const swatch = Object.assign(element("span"), { className: "swatch" });
    swatch.style.background = `linear-gradient(to right, ${scale.colours.join(", ")})`;
    const colours = element("span", scale.ends[0], swatch, `${scale.ends[1]} (log scale)`);
    parts.push(Object.assign(colours, { className: "row" }));
  }
  if (hasFailures) parts.push(element("span", "✕ means that no tour was found."));
  return parts;
}
