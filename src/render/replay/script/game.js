// The show of a game: each search's routes turn by turn, or the searches as they spread.
//
// A place is either a `turn`, or a number of nodes `expanded`.

/** @import { Pen } from "./pen.js" */
/** @import { AttemptData, Counters, FrameData, GameData, Link, Pane, Place } from "./types.js" */
/** @import { Sample, Show, SpreadData, Square, Track, View } from "./types.js" */

import { clamp, counted, countUpTo, grouped, range } from "./numbers.js";
import { BLUE, INK, SAND, shade, squareName, VERMILION, WHITE } from "./pen.js";

/** The turns of a route that stay drawn. More would bury the board. */
const TRAIL = 200;

/** They only help the eye: each route ends at a knight with a letter. */
const ROUTE_COLOURS = [BLUE, INK, 0xcc79a7, 0x009e73];

/** @implements {Show} */
export class GameShow {
  /** @param {GameData} game */
  constructor(game) {
    this.game = game;
    this.hasDeadEnds = false;
    this.isTerse = true;
    this.turns = range(0, Math.max(...game.searches.map(({ turns }) => turns.length)) - 1);
    this.watched = game.searches.flatMap((attempt) => {
      const { spread } = attempt;
      if (!spread) return [];
      const stops = spread.frames.map(({ counters }) => counters.expanded);
      return [{ attempt, spread, stops: [...stops, attempt.counters.expanded] }];
    });
    this.expansions = [...new Set(this.watched.flatMap(({ stops }) => stops))].sort(
      (a, b) => a - b,
    );
    this.topLevel = Math.max(2, ...this.watched.map(({ spread }) => spread.levels.length - 1));
  }

  /**
   * @param {Place} place
   * @returns {Track}
   */
  track(place) {
    if (place.expanded === undefined || this.watched.length === 0) {
      const index = clamp(place.turn ?? 0, 0, this.turns.length - 1);
      const isShort = this.game.searches.some(({ turnCount }) => turnCount && turnCount <= TRAIL);
      const speed = isShort ? 2 : undefined;
      return { field: "turn", unit: "Turn", stops: this.turns, index, speed };
    }
    const index = Math.max(0, countUpTo(this.expansions, place.expanded) - 1);
    return { field: "expanded", unit: "Expanded", stops: this.expansions, index };
  }

  /**
   * @param {Place} place
   * @param {number} count
   */
  advance(place, count) {
    const { field, stops, index } = this.track(place);
    return { [field]: stops[clamp(index + count, 0, stops.length - 1)] };
  }

  /**
   * @param {Place} wanted
   * @returns {View}
   */
  view(wanted) {
    const track = this.track(wanted);
    const value = track.stops[track.index];
    const isRoutes = track.field === "turn";
    /** @type {Link[]} */
    const scenes = [
      { text: "Routes", key: "R", place: { turn: 0 }, isCurrent: isRoutes },
      { text: "Searches", key: "E", place: { expanded: 0 }, isCurrent: !isRoutes },
    ];
    return {
      place: { [track.field]: value },
      track,
      scenes: this.watched.length > 0 ? scenes : [],
      ...(isRoutes ? this.routes(value) : this.searches(value)),
    };
  }

  /** @param {number} turn */
  routes(turn) {
    const { searches } = this.game;
    const bars = searches[0].turns.flatMap(({ captures }, at) =>
      captures.length > 0 ? [{ at, height: 1 }] : [],
    );
    const label = searches.length > 1 ? `Captures by ${searches[0].name}` : "Captures";
    const winners = searches.filter(({ turns, turnCount }) => turnCount === turns.length - 1);
    const jumps = winners.map(({ name, turns }) => ({
      text: `${name} wins`,
      place: { turn: turns.length - 1 },
    }));
    /** @type {Sample[]} */
    const legend = [
      { text: "knight", draw: (pen) => pen.knight(0, 0) },
      { text: "pawn", draw: (pen) => pen.pawn(0, 0) },
      { text: "capture, with its turn", draw: (pen) => pen.ring(0, VERMILION, 0.1) },
    ];
    if (this.turns.length > TRAIL + 1) {
      legend.push({ text: `route: the last ${TRAIL} turns`, draw: (pen) => pen.dots([0], BLUE) });
    }
    return {
      panes: searches.map((attempt) => this.routePane(attempt, turn)),
      strips: [{ label, colour: VERMILION, bars, marks: [] }],
      jumps: searches.length > 1 ? jumps : [],
      legend,
    };
  }

  /**
   * @param {AttemptData} attempt
   * @param {number} wanted
   * @returns {Pane}
   */
  routePane({ name, turns, turnCount, verdict }, wanted) {
    const turn = Math.min(wanted, turns.length - 1);
    const now = turns[turn];
    const before = turn < wanted ? now : (turns[turn - 1] ?? now);
    let caption = now.story;
    if (turn === turns.length - 1) {
      caption += ` ${verdict}`;
      if (turnCount !== null && turnCount > turn) caption += " The later turns are left out.";
    }
    const left = now.pawns.filter((square) => square !== null).length;
    const cells = [grouped(turn), turnCount === null ? "–" : grouped(turnCount), grouped(left)];
    const draw = (/** @type {Pen} */ pen) => {
      pen.fill(() => 0);
      const played = turns.slice(0, turn + 1);
      const trails = now.knights.map((_, knight) =>
        played.slice(-TRAIL - 1).map(({ knights }) => knights[knight]),
      );
      for (const [knight, trail] of trails.entries()) {
        const colour = ROUTE_COLOURS[knight % ROUTE_COLOURS.length];
        pen.lines([trail], colour, 0.08);
        pen.dots(trail, colour);
      }
      for (const [when, { captures }] of played.entries()) {
        for (const square of captures) pen.badge(square, `${when}`);
      }
      for (const [pawn, from] of before.pawns.entries()) {
        const to = now.pawns[pawn];
        if (from !== null && (to !== null || pen.progress < 1)) pen.pawn(from, to ?? from);
      }
      this.drawKnights(pen, before.knights, now.knights);
    };
    const columns = ["turn", "of", "pawns left"].map((name) => ({ name }));
    return { title: name, caption, columns, rows: [{ cells }], focus: now.knights[0], draw };
  }

  /** @param {number} expanded */
  searches(expanded) {
    const { watched, expansions, topLevel } = this;
    const marks = watched.map(({ attempt }) => ({
      at: countUpTo(expansions, attempt.counters.expanded) - 1,
      text: attempt.name,
    }));
    /** @type {Sample[]} */
    const legend = [{ text: "reached, not yet expanded", draw: (pen) => pen.fill(() => SAND) }];
    for (const level of range(1, topLevel)) {
      const text = level === 1 ? "expanded 1+ times" : `${grouped(4 ** (level - 1))}+`;
      legend.push({ text, draw: (pen) => pen.fill(() => this.colourOf(level)) });
    }
    return {
      panes: watched.map(({ attempt, spread, stops }) =>
        this.spreadPane(attempt, spread, countUpTo(stops, expanded) - 1),
      ),
      strips: [
        {
          label: "Where each search ends (later stops lie further apart)",
          colour: BLUE,
          bars: [],
          marks,
        },
      ],
      jumps: watched.map(({ attempt }) => ({
        text: `${attempt.name} ends`,
        place: { expanded: attempt.counters.expanded },
      })),
      legend,
    };
  }

  /**
   * @param {AttemptData} attempt
   * @param {SpreadData} spread
   * @param {number} index Which of its frames. Past the last, the search has ended.
   * @returns {Pane}
   */
  spreadPane(attempt, spread, index) {
    const { board } = this.game;
    /** @type {FrameData | undefined} */
    const frame = spread.frames[index];
    const start = attempt.turns[0];
    const routes = start.knights.map((_, knight) =>
      attempt.turns.slice(0, TRAIL + 1).map(({ knights }) => knights[knight]),
    );
    const trails = frame?.trails ?? routes;
    const knights = frame ? trails.map((trail) => trail[trail.length - 1]) : start.knights;
    const pawns = frame?.pawns ?? start.pawns.filter((square) => square !== null);
    const squares = knights.map((square) => squareName(board, square)).join(" ");
    const drawn = routes[0].length - 1;
    let caption = attempt.verdict;
    if (frame) caption = `Expands next: ${squares}, with ${counted(pawns.length, "pawn")} left.`;
    else if (drawn < (attempt.turnCount ?? 0)) caption += ` The first ${drawn} are drawn.`;

    /** @type {Counters} */
    const counters = frame?.counters ?? attempt.counters;
    const values = [
      counters.expanded,
      counters.generated,
      counters.stored,
      frame?.g,
      frame?.h,
      frame?.f,
    ];
    const cells = values.map((value) => (typeof value === "number" ? grouped(value) : "–"));
    const columns = ["expanded", "generated", "stored", "g", "h", "f"].map((name) => ({ name }));
    const draw = (/** @type {Pen} */ pen) => {
      this.drawSpread(pen, spread, frame ? counters.expanded : Number.POSITIVE_INFINITY);
      pen.lines(trails, WHITE, 0.16);
      pen.lines(trails, INK, 0.07);
      for (const square of pawns) pen.pawn(square, square);
      this.drawKnights(pen, knights, knights);
    };
    return { title: attempt.name, caption, columns, rows: [{ cells }], focus: knights[0], draw };
  }

  /**
   * @param {Pen} pen
   * @param {SpreadData} spread
   * @param {number} expanded
   */
  drawSpread(pen, { levels }, expanded) {
    const { board, cellSide } = this.game;
    const colours = new Int32Array(levels[0].length);
    for (const [level, firsts] of levels.entries()) {
      const colour = this.colourOf(level);
      firsts.forEach((first, cell) => {
        if (first > 0 && first <= expanded + 1) colours[cell] = colour;
      });
    }
    const across = Math.ceil(board.cols / cellSide);
    pen.fill((square) => {
      const row = Math.floor(square / board.cols / cellSide);
      return colours[row * across + Math.floor((square % board.cols) / cellSide)];
    });
  }

  /** @param {number} level */
  colourOf(level) {
    return level === 0 ? SAND : shade((level - 1) / (this.topLevel - 1));
  }

  /**
   * @param {Pen} pen
   * @param {Square[]} from
   * @param {Square[]} to
   */
  drawKnights(pen, from, to) {
    for (const [knight, square] of to.entries()) {
      pen.knight(from[knight], square, to.length > 1 ? this.game.letters[knight] : "");
    }
  }
}
