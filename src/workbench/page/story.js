// One expedition, roll by roll.

import { ask, Latest, messageOf } from "./api.js";
import { arrange, button, byId, fill, html } from "./dom.js";

export class StoryView {
  #work = new Latest();
  /** @type {HTMLInputElement} */
  #number = byId("expedition");
  /** @type {HTMLInputElement} */
  #atStart = byId("at-start");
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Sample[]} */
  #samples = [];
  /** @type {Setup | null} */
  #setup = null;

  constructor() {
    for (const input of [this.#number, this.#atStart]) input.addEventListener("change", () => this.#tell());
  }

  /** @param {Sample[]} samples */
  offer(samples) {
    this.#samples = samples;
    const buttons = samples.map(({ label, index }) => {
      const element = this.#buttons.get(label) ?? button(label, () => this.#choose(label));
      element.setAttribute("aria-pressed", String(String(index) === this.#number.value));
      this.#buttons.set(label, element);
      return element;
    });
    arrange(byId("samples"), buttons);
  }

  /**
   * The same expedition is told again after each change, for it meets the same dice.
   * @param {Setup} setup
   */
  show(setup) {
    this.#setup = setup;
    this.#number.value ||= String(this.#samples[0]?.index ?? 0);
    this.#tell();
  }

  /** @param {string} label */
  #choose(label) {
    this.#number.value = String(this.#samples.find((sample) => sample.label === label)?.index ?? 0);
    this.#tell();
  }

  async #tell() {
    if (!this.#setup) return;
    this.offer(this.#samples);
    const signal = this.#work.next();
    const setup = this.#atStart.checked ? { ...this.#setup, changed: new Map() } : this.#setup;
    try {
      const text = await (await ask("story", setup, { expedition: this.#number.value }, signal)).text();
      const parts = text.split(/^(Day \d.*)$/m).map((part, index) => (index % 2 ? html("strong", {}, part) : part));
      fill(byId("story"), ...parts);
    } catch (error) {
      if (!signal.aborted) fill(byId("story"), html("span", { class: "error" }, messageOf(error)));
    }
  }
}
