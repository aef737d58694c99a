// The first screen: rules, and the table that changes as they are typed.

/** @import { Engine } from "./engine.js" */
/** @import { Viewer } from "./frames.js" */
/** @import { Catalogue, Drafted, Overview, Source } from "./types.js" */

import { element, find } from "../../src/render/replay/script/dom.js";
import { recall, recallAll, remember, rememberAll } from "./address.js";
import { Form, FormulaBox, mistakeNote, showMistake } from "./fields.js";
import { Job } from "./job.js";
import { makeRuns } from "./results.js";
import { StartMap } from "./starts.js";
import { tableOf } from "./tables.js";

const WILDENBERG = "random,corner-distance,warnsdorff";

const MOST_RULES = 40;

/** Runs are kept, so that an edit costs only the rule that changed. Past so many bytes, none are. */
const MOST_KEPT_RUNS = 2e6;

/** One rule's name and keys. */
class RuleRow {
  /**
   * @param {string} name
   * @param {string} keys
   */
  constructor(name, keys) {
    const template = find("#rule", HTMLTemplateElement).content;
    this.root = /** @type {HTMLElement} */ (find("div", HTMLElement, template).cloneNode(true));
    this.name = Object.assign(find(".name", HTMLInputElement, this.root), { value: name });
    this.remove = find(".remove", HTMLButtonElement, this.root);
    this.nameNote = mistakeNote();
    this.keys = new FormulaBox("The rule");
    this.keys.box.placeholder = "Type a rule";
    this.keys.type(keys);
    this.remove.before(this.keys.root);
    this.root.append(this.nameNote, this.keys.note);
  }
}

export class RulesScreen {
  /**
   * @param {Engine} engine
   * @param {Viewer} viewer
   * @param {Catalogue} catalogue
   * @param {(source: Source) => void} openExperiment
   */
  constructor(engine, viewer, catalogue, openExperiment) {
    this.engine = engine;
    this.map = new StartMap(engine, viewer);
    this.job = new Job("#rules-job");
    this.overview = find("#overview", HTMLElement);
    this.form = new Form(["boards", "search", "cutoff", "moveOrder"], () => this.update());
    this.log = new Uint8Array();
    /** @type {Source | undefined} The experiment of the form, without what has a mistake. */
    this.source = undefined;
    /** @type {RuleRow[]} */
    this.rows = [];
    const keys = recallAll("rule").slice(0, MOST_RULES);
    for (const [index, name] of recallAll("name").slice(0, keys.length).entries()) {
      this.addRow(name, keys[index]);
    }
    /** The rule that was last typed in. */
    this.current = this.rows[0] ?? this.addRow();
    this.builtIns = this.listBuiltIns(catalogue);
    this.listVariables(catalogue);

    find("#add-rule", HTMLElement).onclick = () => this.addRow().keys.box.focus();
    for (const example of find("#examples", HTMLElement).children) {
      example.addEventListener("click", () => this.tryExample(example.textContent));
    }
    find("#as-experiment", HTMLElement).onclick = () => this.source && openExperiment(this.source);
    const charts = find("#chart-choice", HTMLSelectElement);
    charts.addEventListener("input", () => {
      remember("chart", charts.value);
      this.update();
    });
    this.update();
  }

  addRow(name = this.freeName(), keys = "") {
    const row = new RuleRow(name, keys);
    row.root.addEventListener("input", () => this.rulesChanged());
    row.root.addEventListener("focusin", () => Object.assign(this, { current: row }));
    row.remove.addEventListener("click", () => {
      row.root.remove();
      this.rows = this.rows.filter((other) => other !== row);
      this.current = this.rows[0] ?? this.addRow();
      find("#add-rule", HTMLElement).focus();
      this.rulesChanged();
    });
    this.rows.push(row);
    find("#rule-list", HTMLElement).append(row.root);
    return row;
  }

  freeName() {
    const names = this.rows.map(({ name }) => name.value);
    let name = "mine";
    for (let number = 2; names.includes(name); number++) name = `mine ${number}`;
    return name;
  }

  /** @param {string} keys */
  tryExample(keys) {
    const row = this.rows.find((other) => other.keys.box.value.trim() === "") ?? this.addRow();
    row.keys.type(keys, 0, row.keys.box.value.length);
  }

  /** @param {Catalogue} catalogue */
  listBuiltIns({ builtIns }) {
    const chosen = recall("with", WILDENBERG).split(",");
    return builtIns.map(([name, keys]) => {
      const box = Object.assign(element("input"), { type: "checkbox", value: name });
      box.checked = chosen.includes(name);
      box.addEventListener("input", () => {
        remember("with", this.chosenBuiltIns().join(","), WILDENBERG);
        this.update();
      });
      const title = keys || "no keys: the move order decides";
      const label = Object.assign(element("label", box, name), { className: "chip", title });
      find("#built-ins", HTMLElement).append(label);
      return box;
    });
  }

  /** @returns {string[]} */
  chosenBuiltIns() {
    return this.builtIns.filter(({ checked }) => checked).map(({ value }) => value);
  }

  /** @param {Catalogue} catalogue */
  listVariables({ variables }) {
    for (const [name, meaning] of variables) {
      const button = Object.assign(element("button", name), { className: "code link" });
      // A keyboard types the names, so it need not stop at each of them.
      button.tabIndex = -1;
      button.addEventListener("click", () => {
        this.current.keys.type(name);
        this.current.keys.box.focus();
      });
      find("#variables", HTMLElement).append(element("dt", button), element("dd", meaning));
    }
    find("#vocabulary", HTMLDetailsElement).open = matchMedia("(min-width: 62rem)").matches;
  }

  rules() {
    return this.rows.map(({ name, keys }) => ({ name: name.value, keys: keys.box.value }));
  }

  rulesChanged() {
    const typed = this.rules().filter(({ keys }) => keys !== "");
    rememberAll(
      "name",
      typed.map(({ name }) => name),
    );
    rememberAll(
      "rule",
      typed.map(({ keys }) => keys),
    );
    this.update();
  }

  update() {
    const { engine, job } = this;
    const form = { ...this.form.values(), rules: this.rules(), builtIns: this.chosenBuiltIns() };
    this.overview.ariaBusy = "true";
    job.start(async (signal) => {
      /** @type {Drafted} */
      const { source, mistakes } = await engine.ask(signal, "draftRules", JSON.stringify(form));
      this.showMistakes(mistakes);
      this.source = source;
      // The table would be of other settings than those that are shown.
      if (this.form.controls.some(({ name }) => mistakes[name])) return;
      const log = await makeRuns(engine, job, signal, source, this.log);
      this.log = log.length < MOST_KEPT_RUNS ? log : new Uint8Array();
      const chart = recall("chart", "budget");
      const overview = await engine.ask(signal, "overview", JSON.stringify(source), log, chart);
      this.show(source, overview);
    });
  }

  /** @param {Drafted["mistakes"]} mistakes */
  showMistakes(mistakes) {
    this.form.showMistakes(mistakes);
    for (const [index, row] of this.rows.entries()) {
      showMistake(row.name, row.nameNote, mistakes[`name${index}`]);
      row.keys.show(mistakes[`keys${index}`]);
    }
  }

  /**
   * @param {Source} source
   * @param {Overview} overview
   */
  show(source, { table, ranking, charts, chart }) {
    const groups = {
      mine: this.rules().map(({ name }) => name.trim()),
      open: (/** @type {string} */ board, /** @type {string} */ heuristic) =>
        this.map.show(source, board, heuristic),
    };
    const calls = "Each time that the search enters a square is one call. Fewer calls are better. ";
    const backtracks = this.form.values().search === "backtrack";
    find("#table-hint", HTMLElement).textContent =
      `${backtracks ? calls : ""}Press a number to see the result from each start.`;
    find("#table", HTMLElement).replaceChildren(...tableOf(table, groups));

    find("#ranking-part", HTMLElement).hidden = !ranking;
    if (ranking) {
      const caption = ranking.caption.replace("The ranking. ", "");
      find("#ranking-caption", HTMLElement).textContent = caption;
      find("#ranking", HTMLElement).replaceChildren(...tableOf(ranking.table));
    }

    find("#chart-part", HTMLElement).hidden = !chart;
    if (chart) {
      const options = charts.map(([name, title]) => new Option(title, name));
      const choice = find("#chart-choice", HTMLSelectElement);
      choice.replaceChildren(...options);
      choice.value = chart.name;
      const src = `data:image/svg+xml,${encodeURIComponent(chart.svg)}`;
      Object.assign(find("#chart", HTMLImageElement), { src, alt: chart.caption });
      find("#chart-part figcaption", HTMLElement).textContent = chart.caption;
    }
    this.overview.ariaBusy = "false";
  }
}
