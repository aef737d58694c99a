// Where one run stands at one step, or at a moment of a dead end: in words, and on the board.

/** @import { Pen } from "./pen.js" */
/** @import { Candidate, DeadEnd, Moment, Run } from "./run.js" */
/** @import { Link, Pane, Row, Sample, Square, TourData } from "./types.js" */

/**
 * @typedef {object} Stand
 * @property {number} step The squares of the path that are entered.
 * @property {Square[]} branch The squares entered beyond them, in a dead end.
 * @property {Square} from The square that the piece has just left.
 * @property {Candidate[]} candidates
 * @property {number} tried How many of them have led nowhere.
 * @property {number} taken Which of them is entered next, or -1.
 * @property {Square[]} crossed
 * @property {string} caption
 * @property {Row[]} rows
 */

import { closeUp } from "./camera.js";
import { counted, grouped, range } from "./numbers.js";
import { BLUE, GREY, INK, shade, squareName, VERMILION } from "./pen.js";

const VISITED = 0xc9e2f3;
const IN_VAIN = 0xf6bf8f;
const OLD_LINE = 0x5fa3cc;
const LEFT_OUT = "The candidates here are left out, to keep the page small.";

/** From this side in pixels, a square shows the lines of the path. Below it, its age as a shade. */
const DETAILED_CELL = 12;

/** More missed squares than this in sight show well enough by being bare. */
const MOST_CROSSES = 500;

/** The most missed squares that are listed, and how many of them stand in a row. */
const MOST_LISTED = 40;
const LISTED_ACROSS = 4;

/** The most characters of a key that a table spells out. A longer key goes by its number. */
const LONGEST_KEY = 12;

const SHADES = range(0, 255).map((index) => shade(index / 255));

/**
 * @param {TourData} tour
 * @param {Run} run
 * @param {number} wanted The step, which may lie beyond the run's end.
 * @param {(deadEnd: DeadEnd) => string | Link} watch The cell that leads into a dead end.
 * @returns {Stand}
 */
export function standOnPath(tour, run, wanted, watch) {
  const { path, data } = run;
  const step = Math.min(wanted, path.length);
  const here = path[step - 1];
  const choice = run.choice(step - 1, here);
  const candidates = choice?.candidates ?? [];
  const deadEnds = run.deadEndsAt(step);
  const taken = candidates.findIndex(({ square }) => square === path[step]);
  const isLast = step === path.length;

  const call = data.search ? `, entered by call ${grouped(run.callAt(step))}` : "";
  const sentences = [`Step ${grouped(step)}: ${squareName(tour.board, here)}${call}.`];
  if (data.search && !choice) sentences.push(LEFT_OUT);
  if (step === data.search?.fatalStep) {
    const target = squareName(tour.board, path[step]);
    sentences.push(`The move to ${target} is fatal: a tour is possible until then, and not after.`);
  }
  if (isLast) sentences.push(choice?.end ?? "", data.ending);

  const rows = candidates.map((candidate, place) => {
    const wasted = place < deadEnds.length ? watch(deadEnds[place]) : "";
    return candidateRow(tour, candidate, [wasted, candidate.remark], place, deadEnds.length, taken);
  });
  return {
    step,
    branch: [],
    from: wanted > step ? here : (path[step - 2] ?? here),
    candidates,
    tried: deadEnds.length,
    taken,
    crossed: isLast ? run.missed : [],
    caption: sentences.filter(Boolean).join(" "),
    rows,
  };
}

/**
 * @param {TourData} tour
 * @param {Run} run
 * @param {DeadEnd} deadEnd
 * @param {number} index Which of its moments.
 * @returns {Stand}
 */
export function standInDeadEnd(tour, run, deadEnd, index) {
  const { step, squares, firstChoice } = deadEnd.data;
  const moment = deadEnd.moments[index];
  const branch = deadEnd.branch(moment.call);
  const root = run.path[step - 1];
  const here = branch.at(-1) ?? root;
  const choice = moment.call >= 0 ? run.choice(firstChoice + moment.call, here) : undefined;
  const candidates = choice?.candidates ?? [];
  const isShut = Boolean(choice?.end);
  const taken = isShut || moment.tried >= candidates.length ? -1 : moment.tried;

  const rows = candidates.map((candidate, place) => {
    let remark = isShut || place === taken ? candidate.remark : "";
    if (place < moment.tried) remark = "tried, and led to no tour";
    return candidateRow(tour, candidate, ["", remark], place, moment.tried, taken);
  });
  let remark = choice?.end ?? LEFT_OUT;
  if (choice && moment.left >= 0 && taken < 0) remark = "Every move from here has been tried.";
  return {
    step,
    branch,
    from: moment.left >= 0 ? squares[moment.left] : (branch.at(-2) ?? root),
    candidates,
    tried: moment.tried,
    taken,
    crossed: [],
    caption: narrate(tour, deadEnd, moment, here, remark).trim(),
    rows,
  };
}

/**
 * @param {TourData} tour
 * @param {DeadEnd} deadEnd
 * @param {Moment} moment
 * @param {Square} here
 * @param {string} remark
 */
function narrate(tour, deadEnd, moment, here, remark) {
  const { step, squares } = deadEnd.data;
  const name = (/** @type {Square} */ square) => squareName(tour.board, square);
  const opening = `Dead end at step ${grouped(step)}`;
  if (moment.call < 0) {
    const gap =
      deadEnd.leftOut > 0 ? ` The page leaves out the last ${grouped(deadEnd.leftOut)}.` : "";
    return `${opening}: ${name(squares[0])} is taken back after ${counted(deadEnd.calls, "call")}.${gap}`;
  }
  const count = `${opening}, call ${grouped(moment.made)} of ${grouped(deadEnd.calls)}`;
  if (moment.left < 0) return `${count}: enters ${name(here)}. ${remark}`;
  return `${count}: back from ${name(squares[moment.left])} to ${name(here)}. ${remark}`;
}

/**
 * @param {TourData} tour
 * @param {Candidate} candidate
 * @param {(string | Link)[]} rest
 * @param {number} place
 * @param {number} tried
 * @param {number} taken
 * @returns {Row}
 */
function candidateRow(tour, { square, move, keys }, rest, place, tried, taken) {
  const cells = [squareName(tour.board, square), `${move}`, ...keys, ...rest];
  if (place < tried) return { cells, look: "wasted" };
  return place === taken ? { cells, look: "taken" } : { cells };
}

/**
 * @param {TourData} tour
 * @param {Run} run
 * @param {Stand} stand
 * @returns {Pane}
 */
export function paneOf(tour, run, stand) {
  const keys = run.data.search?.keys ?? [];
  const sentences = [stand.caption];
  const keyColumns = [];
  for (const [index, key] of keys.entries()) {
    const name = shortName(keys, key);
    keyColumns.push({ name });
    if (name !== key && stand.rows.length > 0) sentences.push(`Key ${index + 1} is ${key}.`);
  }
  return {
    title: run.data.name,
    caption: sentences.join(" "),
    columns: [
      { name: "candidate", isWords: true },
      { name: "move" },
      ...keyColumns,
      { name: "wasted calls" },
      { name: "choice", isWords: true },
    ],
    rows: stand.rows.map((row) => withShortNames(keys, row)),
    pieces: [stand.branch.at(-1) ?? run.path[stand.step - 1]],
    draw: (pen) => drawStand(pen, tour, run, stand),
  };
}

/**
 * What a table calls `key`, which is one of `keys`.
 * @param {string[]} keys
 * @param {string} key
 */
function shortName(keys, key) {
  return key.length > LONGEST_KEY ? `key ${keys.indexOf(key) + 1}` : key;
}

/**
 * `row`, with short names for the keys in its remark.
 * @param {string[]} keys
 * @param {Row} row
 * @returns {Row}
 */
function withShortNames(keys, row) {
  let remark = `${row.cells.at(-1)}`;
  // One key may be a part of another, so the longest goes first.
  for (const key of keys.toSorted((a, b) => b.length - a.length)) {
    remark = remark.replace(key, shortName(keys, key));
  }
  return { ...row, cells: row.cells.with(-1, remark) };
}

/**
 * The pane of a stuck walk's last step. Its table lists the missed squares, as links to them.
 * @param {TourData} tour
 * @param {Run} run
 * @param {number} index Which of the runs.
 * @param {Stand} stand
 * @param {number} step The player's step, which may lie beyond the run's end.
 * @returns {Pane}
 */
export function stuckPane(tour, run, index, stand, step) {
  const links = run.missed.slice(0, MOST_LISTED).map((square) => ({
    text: squareName(tour.board, square),
    hint: "Show this square",
    place: { step, ...closeUp(tour.board, index, [square]) },
  }));
  const rows = [];
  for (let first = 0; first < links.length; first += LISTED_ACROSS) {
    rows.push({ cells: links.slice(first, first + LISTED_ACROSS) });
  }
  const columns = rows[0].cells.map((_, column) => ({
    name: column ? "" : "missed",
    isWords: true,
  }));
  let { caption } = stand;
  if (links.length < run.missed.length) caption += ` The first ${links.length} are listed.`;
  return { ...paneOf(tour, run, stand), caption, columns, rows };
}

/**
 * @param {Pen} pen
 * @param {TourData} tour
 * @param {Run} run
 * @param {Stand} stand
 */
function drawStand(pen, tour, run, stand) {
  const { path, steps } = run;
  const { step, branch } = stand;
  const isDetailed = pen.cell >= DETAILED_CELL;
  const inBranch = new Set(branch);
  const scale = 255 / path.length;
  pen.fill((square) => {
    const entered = steps[square];
    if (entered > 0 && entered <= step) return isDetailed ? VISITED : SHADES[(entered * scale) | 0];
    return branch.length > 0 && inBranch.has(square) ? IN_VAIN : 0;
  });

  const here = branch.at(-1) ?? path[step - 1];
  if (isDetailed) {
    const entered = pen
      .squares(tour.reach)
      .filter((square) => steps[square] > 0 && steps[square] <= step);
    const shared = tour.parting ?? 0;
    const moves = entered
      .filter((square) => steps[square] > 1)
      .map((square) => [path[steps[square] - 2], square]);
    pen.lines(
      moves.filter(([, to]) => steps[to] <= shared),
      GREY,
      0.025,
    );
    pen.lines(
      moves.filter(([, to]) => steps[to] > shared),
      OLD_LINE,
      0.045,
    );
    pen.lines([path.slice(Math.max(0, shared - 1, step - 4), step)], BLUE, 0.08);
    if (step === path.length && run.data.isClosed) pen.lines([[here, path[0]]], BLUE, 0.08, true);
    pen.lines([[path[step - 1], ...branch]], VERMILION, 0.06, true);
    for (const square of entered) {
      if (square !== here) pen.number(square, steps[square]);
    }
    for (const [depth, square] of branch.slice(0, -1).entries())
      pen.number(square, step + depth + 1);
    drawCandidates(pen, stand, here);
  }
  const crossed = stand.crossed.filter((square) => pen.sees(square));
  if (crossed.length <= MOST_CROSSES) {
    for (const square of crossed) pen.cross(square);
  }
  pen.knight(stand.from, here);
}

/**
 * @param {Pen} pen
 * @param {Stand} stand
 * @param {Square} here
 */
function drawCandidates(pen, { candidates, tried, taken }, here) {
  const fits = candidates.every(({ keys }) => keys[0]?.length <= 4);
  if (taken >= 0) pen.lines([[here, candidates[taken].square]], INK, 0.04);
  for (const [place, { square, keys }] of candidates.entries()) {
    const text = fits ? keys[0] : "";
    if (place < tried) pen.ring(square, VERMILION, 0.08, text, true);
    else if (place === taken) pen.ring(square, BLUE, 0.13, text);
    else pen.ring(square, INK, 0.025, text);
  }
}

/**
 * @param {TourData} tour
 * @param {Run[]} runs
 * @returns {Sample[]}
 */
export function tourLegend(tour, runs) {
  const isLarge = Math.max(tour.board.rows, tour.board.cols) > 24;
  /** @type {Sample[]} */
  const samples = [{ text: "visited", draw: (pen) => pen.fill(() => VISITED) }];
  if (isLarge) {
    samples.push({
      text: "visited later, when zoomed out",
      draw: (pen) => pen.fill(() => shade(1)),
    });
  }
  if (tour.parting) samples.push({ text: "shared moves", draw: (pen) => pen.dots([0], GREY) });
  if (runs.some((run) => run.data.search)) {
    samples.push(
      { text: "candidate, with its first key if all fit", draw: (pen) => pen.ring(0, INK, 0.04) },
      { text: "next move", draw: (pen) => pen.ring(0, BLUE, 0.17) },
    );
  }
  if (runs.some((run) => run.deadEnds.length > 0)) {
    samples.push(
      { text: "led to no tour", draw: (pen) => pen.ring(0, VERMILION, 0.1, "", true) },
      { text: "in a dead end", draw: (pen) => pen.fill(() => IN_VAIN) },
    );
  }
  if (runs.some((run) => run.missed.length > 0)) {
    samples.push({ text: "missed", draw: (pen) => pen.cross(0) });
  }
  return samples;
}
