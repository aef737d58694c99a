// The show of one run, or of two side by side.
//
// A place is a `step`. Inside a dead end it also has the `run`, the `candidate` and the `moment`,
// each counted from 1.

/** @import { DeadEnd } from "./run.js" */
/** @import { Link, Parts, Place, Show, Strip, TourData, View } from "./types.js" */

import { clamp, counted, grouped, range } from "./numbers.js";
import { VERMILION } from "./pen.js";
import { Run } from "./run.js";
import { paneOf, standInDeadEnd, standOnPath, tourLegend } from "./stand.js";

/** At least so many squares across show how a walk ended. */
const CLOSE_UP = 10;

/** @implements {Show} */
export class TourShow {
  /**
   * @param {TourData} tour
   * @param {Parts} parts
   */
  constructor(tour, parts) {
    this.tour = tour;
    this.runs = tour.runs.map((data) => new Run(data, tour, parts));
    this.stops = range(1, Math.max(...this.runs.map((run) => run.path.length)));
    /** The dead ends that can be watched, in the order in which they are played. */
    this.detours = this.runs
      .flatMap((run, index) => run.deadEnds.map((deadEnd) => ({ run: index + 1, deadEnd })))
      .filter(({ deadEnd }) => deadEnd.data.squares.length > 0)
      .sort((a, b) => a.deadEnd.data.step - b.deadEnd.data.step);
    this.hasDeadEnds = this.detours.length > 0;
    this.isTerse = false;
    this.strips = this.wasteStrips();
    this.legend = tourLegend(tour, this.runs);
  }

  /**
   * Which of the detours `place` lies in, or -1.
   * @param {Place} place
   */
  detourAt({ step, run, candidate }) {
    if (candidate === undefined) return -1;
    return this.detours.findIndex((detour) => {
      const { data } = detour.deadEnd;
      return data.step === step && detour.run === run && data.place + 1 === candidate;
    });
  }

  /**
   * @param {Place} wanted
   * @returns {View}
   */
  view(wanted) {
    const { tour, runs, stops, legend } = this;
    const step = clamp(wanted.step ?? tour.parting ?? 1, 1, stops.length);
    const panes = runs.map((run, index) => {
      const watch = (/** @type {DeadEnd} */ deadEnd) => {
        const text = grouped(deadEnd.calls);
        return deadEnd.data.squares.length > 0
          ? { text, place: inside(index + 1, deadEnd, 1) }
          : text;
      };
      return paneOf(tour, run, standOnPath(tour, run, step, watch));
    });
    const detour = this.detours[this.detourAt(wanted)];
    if (!detour) {
      const track = { field: "step", unit: "Step", stops, index: step - 1 };
      const jumps = this.jumps(step);
      return { place: { step }, track, panes, strips: this.strips, scenes: [], jumps, legend };
    }

    const { deadEnd } = detour;
    const run = runs[detour.run - 1];
    const moment = clamp(wanted.moment ?? 1, 1, deadEnd.moments.length);
    panes[detour.run - 1] = paneOf(tour, run, standInDeadEnd(tour, run, deadEnd, moment - 1));
    const moments = range(1, deadEnd.moments.length);
    return {
      place: inside(detour.run, deadEnd, moment),
      track: { field: "moment", unit: "Moment", stops: moments, index: moment - 1, speed: 5 },
      panes,
      strips: [depthStrip(deadEnd)],
      scenes: [],
      jumps: [{ text: "Leave the dead end", key: "D", place: { step } }],
      legend,
    };
  }

  /**
   * @param {Place} place
   * @param {number} count
   * @param {boolean} entersDeadEnds
   * @returns {Place}
   */
  advance(place, count, entersDeadEnds) {
    const { step } = place;
    const lastStep = this.stops.length;
    const index = this.detourAt(place);
    if (index >= 0) {
      const moments = this.detours[index].deadEnd.moments.length;
      if (count < 0 && place.moment === 1) return { step };
      if (count < 0 || place.moment < moments) {
        return { ...place, moment: clamp(place.moment + count, 1, moments) };
      }
      if (!entersDeadEnds) return place;
    }
    const isAhead = (/** @type {{ deadEnd: DeadEnd }} */ { deadEnd }) => deadEnd.data.step >= step;
    const next = index >= 0 ? this.detours[index + 1] : this.detours.find(isAhead);
    if (entersDeadEnds && count > 0 && next) {
      const nextStep = next.deadEnd.data.step;
      if (nextStep === step) return inside(next.run, next.deadEnd, 1);
      return { step: Math.min(step + count, nextStep) };
    }
    return index >= 0 && step === lastStep ? place : { step: clamp(step + count, 1, lastStep) };
  }

  /** @param {number} step */
  jumps(step) {
    const { tour, runs } = this;
    /** @type {Link[]} */
    const links = [];
    if (tour.parting)
      links.push({ text: "Where they part", key: "P", place: { step: tour.parting } });
    for (const [index, { data, path }] of runs.entries()) {
      const add = (
        /** @type {string} */ text,
        /** @type {string} */ key,
        /** @type {Place} */ place,
      ) => {
        const isFree = links.every((link) => link.key !== key);
        const whose = runs.length > 1 ? ` (${["first", "second"][index]} run)` : "";
        links.push({ text: text + whose, place, key: isFree ? key : undefined });
      };
      if (data.search?.costliestStep)
        add("Costliest step", "C", { step: data.search.costliestStep });
      if (data.search?.fatalStep) add("Fatal move", "F", { step: data.search.fatalStep });
      if (data.isStuck) {
        const side = Math.max(tour.board.rows, tour.board.cols);
        const zoom = 2 ** Math.max(0, Math.floor(Math.log2(side / CLOSE_UP)));
        add("Where it got stuck", "G", { step: path.length, zoom });
      }
    }
    const detour = this.detours.find(({ deadEnd }) => deadEnd.data.step >= step) ?? this.detours[0];
    if (detour) {
      links.push({
        text: "Watch a dead end",
        key: "D",
        place: inside(detour.run, detour.deadEnd, 1),
      });
    }
    return links;
  }

  /**
   * The calls wasted at each step, on one logarithmic scale for both runs.
   * @returns {Strip[]}
   */
  wasteStrips() {
    const wastes = this.runs.map((run) =>
      [...new Set(run.deadEndSteps)].map((step) => ({
        at: step - 1,
        calls: run.callAt(step + 1) - run.callAt(step) - 1n,
      })),
    );
    const most = (/** @type {{ calls: bigint }[]} */ list) =>
      list.toSorted((a, b) => Number(b.calls - a.calls))[0]?.calls ?? 0n;
    const height = (/** @type {bigint} */ calls) => 1 + Math.log10(Number(calls));
    const top = height(most(wastes.flat()));
    return this.runs.flatMap(({ data }, index) => {
      if (!data.search) return [];
      const marks = [];
      if (this.tour.parting) marks.push({ at: this.tour.parting - 1, text: "they part" });
      if (data.search.fatalStep) marks.push({ at: data.search.fatalStep - 1, text: "fatal" });
      const highest = most(wastes[index]);
      const whose = this.runs.length > 1 ? `${["First", "Second"][index]} run. ` : "";
      const label =
        highest > 0
          ? `Calls wasted at each step (log scale, up to ${grouped(highest)})`
          : "No dead end is taken back on this path";
      const bars = wastes[index].map(({ at, calls }) => ({ at, height: height(calls) / top }));
      return [{ label: whose + label, colour: VERMILION, bars, marks }];
    });
  }
}

/**
 * @param {number} run
 * @param {DeadEnd} deadEnd
 * @param {number} moment
 */
function inside(run, { data }, moment) {
  return { step: data.step, run, candidate: data.place + 1, moment };
}

/**
 * @param {DeadEnd} deadEnd
 * @returns {Strip}
 */
function depthStrip({ data, moments, calls, leftOut }) {
  const deepest = Math.max(...data.depths) + 1;
  const shown = leftOut > 0 ? `first ${grouped(data.depths.length)} of ` : "";
  return {
    label: `Depth in the dead end (${shown}${counted(calls, "call")})`,
    colour: VERMILION,
    bars: moments.map(({ call }, at) => ({
      at,
      height: call < 0 ? 0 : (data.depths[call] + 1) / deepest,
    })),
    marks: [],
  };
}
