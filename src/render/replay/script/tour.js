// The show of one run, or of two side by side.
//
// A place is a `step`. Inside a dead end it also has the `run`, the `candidate` and the `moment`,
// each counted from 1.

/** @import { DeadEnd } from "./run.js" */
/** @import { Link, Parts, Place, Show, Strip, TourData, View } from "./types.js" */

import { closeUp, nearestTo, pointOf, zoomFor } from "./camera.js";
import { clamp, counted, grouped, range } from "./numbers.js";
import { VERMILION } from "./pen.js";
import { Run } from "./run.js";
import { paneOf, standInDeadEnd, standOnPath, stuckPane, tourLegend } from "./stand.js";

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
    this.glide = 180;
    this.strips = this.wasteStrips();
    this.legend = tourLegend(tour, this.runs);
    this.landmarks = this.landmarkLinks();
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
    const panes = runs.map((_, index) => this.pathPane(index, step));
    const detourIndex = this.detourAt(wanted);
    const detour = this.detours[detourIndex];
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
      jumps: this.jumpsInDeadEnd(step, detourIndex),
      legend,
    };
  }

  /**
   * @param {number} index Which of the runs.
   * @param {number} step
   */
  pathPane(index, step) {
    const { tour } = this;
    const run = this.runs[index];
    const stand = standOnPath(tour, run, step, (deadEnd) => {
      const text = grouped(deadEnd.calls);
      if (deadEnd.data.squares.length === 0) return text;
      return { text, hint: "Watch this dead end", place: this.entrance(index + 1, deadEnd) };
    });
    if (stand.crossed.length > 0 && stand.rows.length === 0) {
      return stuckPane(tour, run, index, stand, step);
    }
    return paneOf(tour, run, stand);
  }

  /**
   * The first moment of a dead end, from close by.
   * @param {number} run
   * @param {DeadEnd} deadEnd
   */
  entrance(run, deadEnd) {
    return { ...inside(run, deadEnd, 1), zoom: zoomFor(this.tour.board) };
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

  /**
   * Links to the steps that matter most, each from close by.
   * @returns {Link[]}
   */
  landmarkLinks() {
    const { board, parting } = this.tour;
    /** @type {Link[]} */
    const links = [];
    if (parting) {
      links.push({
        text: "First difference",
        key: "P",
        place: { step: parting, zoom: zoomFor(board) },
      });
    }
    for (const index of this.runs.keys()) {
      const whose = this.runs.length > 1 ? ` (${["first", "second"][index]} run)` : "";
      for (const { text, key, place } of this.landmarksOfRun(index)) {
        const isFree = links.every((link) => link.key !== key);
        links.push({ text: text + whose, key: isFree ? key : undefined, place });
      }
    }
    return links;
  }

  /**
   * @param {number} index Which of the runs.
   * @returns {Link[]}
   */
  landmarksOfRun(index) {
    const { board } = this.tour;
    const { data, path, missed } = this.runs[index];
    const zoom = zoomFor(board);
    const links = [];
    if (data.search?.costliestStep) {
      links.push({
        text: "Costliest step",
        key: "C",
        place: { step: data.search.costliestStep, zoom },
      });
    }
    if (data.search?.fatalStep) {
      links.push({ text: "Fatal move", key: "F", place: { step: data.search.fatalStep, zoom } });
    }
    if (data.isStuck) {
      const step = path.length;
      const end = path[step - 1];
      const nearest = missed[nearestTo(board, missed, pointOf(board, end))] ?? end;
      const view = closeUp(board, index, [end, nearest]);
      links.push({ text: "Where it got stuck", key: "G", place: { step, ...view } });
      if (zoom > 1 && missed.length > 0) {
        const place = { step, ...closeUp(board, index, missed) };
        links.push({ text: "All missed squares", key: "M", place });
      }
    }
    return links;
  }

  /**
   * @param {number} step
   * @returns {Link[]}
   */
  jumps(step) {
    const detour = this.detours.find(({ deadEnd }) => deadEnd.data.step >= step) ?? this.detours[0];
    if (!detour) return this.landmarks;
    const place = this.entrance(detour.run, detour.deadEnd);
    return [...this.landmarks, { text: "Watch a dead end", key: "D", place }];
  }

  /**
   * The key D leads through all dead ends of a step, and then out.
   * @param {number} step
   * @param {number} index Which of the detours is shown.
   * @returns {Link[]}
   */
  jumpsInDeadEnd(step, index) {
    const leave = { text: "Leave the dead end", place: { step } };
    const next = this.detours[index + 1];
    if (next?.deadEnd.data.step !== step) return [{ ...leave, key: "D" }];
    const place = inside(next.run, next.deadEnd, 1);
    return [leave, { text: "Next dead end of this step", key: "D", place }];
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
      if (this.tour.parting) marks.push({ at: this.tour.parting - 1, text: "first difference" });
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
