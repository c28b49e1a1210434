// One dial's row: its control, its meaning, and its error.

import { button, fill, html, say } from "./dom.js";

/** @import { Bench } from "./bench.js" */

let rowsMade = 0;

export class Row {
  /** The control that takes the keyboard. @type {HTMLInputElement | HTMLSelectElement} */
  input;
  /** @type {HTMLInputElement | null} */
  #slider = null;
  #id = `dial-${rowsMade++}`;
  #hints = html("datalist", { id: `${this.#id}-hints` });
  #error = html("p", { class: "error", id: `${this.#id}-error`, role: "alert", hidden: true });
  #default = html("span");
  #undo;
  #bench;
  /** The user is typing or dragging, so the control is theirs. */
  #inHand = false;
  /** The path that the row last set, which for a new entry is longer than its own. */
  turned;

  /**
   * @param {Dial} dial
   * @param {Bench} bench
   */
  constructor(dial, bench) {
    this.dial = dial;
    this.#bench = bench;
    this.turned = dial.path;
    const { kind } = dial.control;
    const named = { id: this.#id, "aria-describedby": `${this.#id}-error ${this.#id}-meaning` };
    if (kind === "choice") this.input = html("select", named);
    else if (kind === "switch") this.input = html("input", { ...named, type: "checkbox", role: "switch" });
    else this.input = html("input", { ...named, list: this.#hints.id, spellcheck: "false", autocomplete: "off" });
    if (kind === "box") this.#slider = this.#makeSlider();

    this.#undo = button("↺", () => this.#putBack(), { class: "undo", "aria-label": `Put ${dial.path} back` });
    const credit = dial.source ? html("span", {}, `from ${dial.source}`) : html("span", {}, "ours †");
    const add = kind === "add" && html("button", {}, "Add");
    this.element = html(
      "form",
      { class: `dial ${kind}`, "data-path": dial.path },
      html("div", { class: "name" }, html("label", { for: this.#id, title: dial.path }, dial.label), this.#undo),
      html("div", { class: "control" }, this.#slider, this.input, add, this.#hints),
      this.#error,
      html("p", { class: "meaning", id: `${this.#id}-meaning` }, ...withCode(dial.meaning)),
      kind !== "add" && html("p", { class: "credit" }, this.#default, credit),
    );
    this.input.addEventListener("input", () => {
      this.#inHand = true;
    });
    if (kind !== "add") this.input.addEventListener("change", () => this.#submit());
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  #makeSlider() {
    const slider = html("input", { type: "range", "aria-label": this.dial.path });
    for (const event of ["input", "change"]) {
      slider.addEventListener(event, () => {
        const { control } = this.dial;
        if (control.kind !== "box" || !control.slider) return;
        this.input.value = control.slider.prefix + slider.value + control.slider.suffix;
        slider.setAttribute("aria-valuetext", this.input.value);
        this.#turn(this.input.value, event === "change");
      });
    }
    // A drag that ends where it began gives no `change`.
    slider.addEventListener("pointerup", () => this.#inHand && this.#turn(this.input.value, true));
    return slider;
  }

  #submit() {
    const { control, path } = this.dial;
    const text = this.input.value.trim();
    if (control.kind === "switch") this.#turn(String(/** @type {HTMLInputElement} */ (this.input).checked), true);
    else if (control.kind !== "add") this.#turn(text === "" ? null : text, true);
    else if (control.taken.some((name) => name.toLowerCase() === text.toLowerCase())) {
      say(this.#error, `There is already one called ${text}.`);
    } else if (text !== "") {
      this.#bench.refusals.delete(this.turned);
      this.turned = `${path}.${/^[\p{L}\p{N}_-]+$/u.test(text) ? text : JSON.stringify(text)}`;
      this.#bench.turn(this.turned, control.starter);
      this.input.value = "";
    }
  }

  /**
   * @param {string | null} value
   * @param {boolean} settled
   */
  #turn(value, settled) {
    this.#inHand = !settled;
    const { path, start } = this.dial;
    // Back at its starting value a dial needs no change, unless a wider change would then show through.
    const isCovered = [...this.#bench.setup.changed.keys()].some(
      (other) => other.includes("*") || path.startsWith(`${other}.`),
    );
    this.#bench.turn(path, value === start && !isCovered ? null : value, settled);
  }

  #putBack() {
    this.#turn(null, true);
    this.input.focus();
  }

  /** @param {Dial} dial */
  show(dial) {
    this.dial = dial;
    const { control } = dial;
    const refusal = this.#bench.refusals.get(this.turned);
    const isChanged = control.kind !== "add" && this.#bench.setup.changed.has(dial.path);
    const isNews = refusal && refusal.message !== this.#error.textContent;
    say(this.#error, refusal?.message);
    if (isNews) this.element.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-invalid", String(Boolean(refusal)));
    this.element.classList.toggle("changed", isChanged);
    this.element.classList.toggle("idle", dial.idle);
    this.#undo.hidden = control.kind === "add" || !(isChanged || refusal);
    this.#undo.title = `Back to ${dial.start || "how it was"}`;
    say(
      this.#default,
      [dial.idle && "its module is off", dial.default ? `default ${dial.default}` : "no default"]
        .filter(Boolean)
        .join(" · "),
    );

    if (control.kind === "choice") offer(this.input, control.choices);
    else if (control.kind !== "switch") offer(this.#hints, control.hints);
    if (control.kind === "add" || this.#inHand || this.#bench.isTurning(dial.path)) return;
    if (control.kind === "switch") /** @type {HTMLInputElement} */ (this.input).checked = dial.value === "true";
    else this.input.value = refusal?.value ?? dial.value;
    if (this.#slider && control.kind === "box") {
      this.#slider.hidden = !control.slider;
      const isTerm = Boolean(control.slider?.prefix || control.slider?.suffix.startsWith(" "));
      this.element.classList.toggle("wide", isTerm || (!control.slider && dial.value.length > 18));
      if (!control.slider) return;
      const { min, max, step, at } = control.slider;
      Object.assign(this.#slider, { min, max, step, value: at });
      this.#slider.setAttribute("aria-valuetext", dial.value);
    }
  }
}

/**
 * A meaning marks what is typed with backticks.
 * @param {string} text
 */
function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * @param {HTMLElement} list
 * @param {string[]} options
 */
function offer(list, options) {
  if (list.textContent !== options.join("")) fill(list, ...options.map((option) => html("option", {}, option)));
}
