// The list of dials, in groups that fold, with its search box.

import { Row } from "./control.js";
import { arrange, byId, html } from "./dom.js";

/** @import { Bench } from "./bench.js" */

/** @typedef {{ element: HTMLDetailsElement, body: HTMLElement, badge: HTMLElement }} Fold */

export class DialList {
  #bench;
  /** @type {Map<string, Row>} */
  #rows = new Map();
  /** @type {Map<string, Fold>} */
  #folds = new Map();
  /** The folds that were open before a search began. @type {Set<Fold> | null} */
  #wereOpen = null;
  /** @type {HTMLInputElement} */
  #search = byId("search");

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#search.addEventListener("input", () => this.#filter(true));
  }

  /** @param {Group[]} groups */
  show(groups) {
    const known = this.#rows;
    const isFirst = known.size === 0;
    this.#rows = new Map();
    const folds = groups.map(({ title, dials }) => {
      /** @type {Map<Element, Element[]>} */
      const children = new Map();
      for (const dial of dials) {
        const key = `${dial.control.kind} ${dial.path}`;
        const row = known.get(key) ?? new Row(dial, this.#bench);
        this.#rows.set(key, row);
        row.show(dial);
        const holder = dial.section ? this.#fold([title, dial.section]).element : row.element;
        children.set(holder, [...(children.get(holder) ?? []), row.element]);
      }
      for (const section of new Set(dials.map((dial) => dial.section).filter(Boolean))) {
        const { element, body } = this.#fold([title, section]);
        arrange(body, children.get(element) ?? []);
      }
      const fold = this.#fold([title]);
      arrange(fold.body, [...children.keys()]);
      return fold.element;
    });
    arrange(byId("dials"), folds);
    if (isFirst && folds[0]) folds[0].open = true;
    this.#count();
    this.#filter(false);
  }

  /**
   * Whether a refusal at this path has a row to show in.
   * @param {string} path
   */
  shows(path) {
    return [...this.#rows.values()].some((row) => row.turned === path);
  }

  /**
   * Brings a dial into view and gives it the keyboard.
   * @param {string} path
   */
  reveal(path) {
    const row = [...this.#rows.values()].find((row) => row.dial.path === path);
    if (!row) return;
    this.#search.value = "";
    this.#filter(true);
    for (const { element } of this.#folds.values()) element.open ||= element.contains(row.element);
    row.element.scrollIntoView({ block: "center" });
    row.input.focus({ preventScroll: true });
  }

  /** @param {string[]} titles The group's, then the section's. */
  #fold(titles) {
    const key = JSON.stringify(titles);
    let fold = this.#folds.get(key);
    if (!fold) {
      const [body, badge] = [html("div"), html("span", { class: "badge" })];
      const summary = html("summary", {}, html("span", {}, titles.at(-1) ?? ""), badge);
      const element = html("details", { class: titles.length > 1 ? "section" : "group" }, summary, body);
      fold = { element, body, badge };
      this.#folds.set(key, fold);
    }
    return fold;
  }

  #count() {
    for (const { body, badge } of this.#folds.values()) {
      const changed = body.querySelectorAll(".changed").length;
      badge.textContent = changed > 0 ? `${changed} changed` : "";
    }
  }

  /** @param {boolean} isNewSearch */
  #filter(isNewSearch) {
    const words = plain(this.#search.value).split(" ").filter(Boolean);
    let found = 0;
    for (const { dial, element } of this.#rows.values()) {
      const text = plain(`${dial.path} ${dial.meaning}`);
      element.hidden = !words.every((word) => text.includes(word));
      if (!element.hidden) found++;
    }
    byId("no-dials").hidden = found > 0;
    const folds = [...this.#folds.values()];
    for (const { element, body } of folds) element.hidden = !body.querySelector(".dial:not([hidden])");
    if (!isNewSearch) return;
    const wereOpen = this.#wereOpen ?? new Set(folds.filter((fold) => fold.element.open));
    for (const fold of folds) fold.element.open = words.length > 0 || wereOpen.has(fold);
    this.#wereOpen = words.length > 0 ? wereOpen : null;
  }
}

/** @param {string} text */
function plain(text) {
  return text.toLowerCase().replaceAll("_", " ");
}
