// The changes being tried: which the server has accepted, which it has refused, and the run under way.

import { queryOf, readAddress, split, withChange } from "./address.js";
import { ask, Latest, lines, messageOf, Refusal } from "./api.js";

/** Turns of one dial that follow each other this closely are one step for the Back button. */
const GESTURE_MS = 1000;
/** How long a dragged slider waits for an estimate before it moves on to its next value. */
const PATIENCE_MS = 250;

/**
 * @typedef {object} Watcher
 * @property {() => void} accepted The setup, or the file under it, is new.
 * @property {() => void} rested Every step asked for has been taken or refused.
 * @property {(snapshot: Snapshot) => void} measured
 * @property {(problem: string | null) => void} ended
 */

export class Bench {
  /** The last setup that the server accepted. @type {Setup} */
  setup = { pinned: new Map(), changed: new Map() };
  /** Bad values, by path. They are no part of the setup. @type {Map<string, { value: string, message: string }>} */
  refusals = new Map();

  #watcher;
  #run = new Latest();
  /** Steps still to take, in order. Only a dial's latest value is kept. @type {Map<string, () => Promise<void>>} */
  #queue = new Map();
  /** The key of the step being taken. @type {string | null} */
  #taking = null;
  #lastTurn = { path: "", time: 0 };

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** Takes the changes from the address, setting aside any that the scenario does not allow. */
  load() {
    this.#enqueue("", async () => {
      const setup = readAddress();
      this.refusals.clear();
      this.#lastTurn.path = "";
      for (let refusal = await this.#play(setup); refusal; refusal = await this.#play(setup)) {
        const [path, value] = split(refusal.change ?? "");
        if (!setup.changed.delete(path) && !setup.pinned.delete(path)) return this.#watcher.ended(refusal.message);
        this.refusals.set(path, { value, message: refusal.message });
      }
    });
  }

  /**
   * Sets a dial, or puts it back if `value` is null. A slider that is still held has not `settled`.
   * @param {string} path
   * @param {string | null} value
   */
  turn(path, value, settled = true) {
    this.#enqueue(`=${path}`, async () => {
      const setup = { ...this.setup, changed: withChange(this.setup.changed, path, value) };
      this.refusals.delete(path);
      const refusal = queryOf(setup) === queryOf(this.setup) ? null : await this.#play(setup);
      if (refusal)
        this.refusals.set(path, { value: value ?? this.setup.changed.get(path) ?? "", message: refusal.message });
      if (settled) this.#remember(path);
    });
  }

  /** @param {string} path */
  isTurning(path) {
    return this.#taking === `=${path}` || this.#queue.has(`=${path}`);
  }

  /** Makes the present settings the starting point. */
  pin() {
    this.#replace(() => ({ pinned: this.#allChanges(), changed: new Map() }));
  }

  /** Makes the file the starting point again, and keeps the settings. */
  unpin() {
    this.#replace(() => ({ pinned: new Map(), changed: this.#allChanges() }));
  }

  reset() {
    this.#replace(() => ({ ...this.setup, changed: new Map() }));
  }

  #allChanges() {
    return [...this.setup.changed].reduce((all, [path, value]) => withChange(all, path, value), this.setup.pinned);
  }

  /** @param {() => Setup} next */
  #replace(next) {
    this.#enqueue("all", async () => {
      this.refusals.clear();
      const refusal = await this.#play(next());
      if (refusal) this.#watcher.ended(refusal.message);
      this.#remember("");
    });
  }

  /** @param {string} path */
  #remember(path) {
    const query = queryOf(this.setup);
    if (query === queryOf(readAddress())) return;
    const time = performance.now();
    const goesOn = path !== "" && path === this.#lastTurn.path && time - this.#lastTurn.time < GESTURE_MS;
    history[goesOn ? "replaceState" : "pushState"](null, "", query ? `?${query}` : "/");
    this.#lastTurn = { path, time };
  }

  /**
   * @param {string} key
   * @param {() => Promise<void>} step
   */
  async #enqueue(key, step) {
    this.#queue.delete(key);
    this.#queue.set(key, step);
    if (this.#taking !== null) return;
    for (const [key, step] of this.#queue) {
      this.#queue.delete(key);
      this.#taking = key;
      await step().catch((error) => this.#watcher.ended(messageOf(error)));
    }
    this.#taking = null;
    this.#watcher.rested();
  }

  /**
   * Starts a run and waits a moment for its first estimate. If the setup is refused, the old run goes on.
   * @param {Setup} setup
   * @returns {Promise<Refusal | null>}
   */
  async #play(setup) {
    const run = new AbortController();
    const response = await ask("live", setup, {}, run.signal).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (response instanceof Refusal) return response;
    this.#run.next(run);
    this.setup = setup;
    this.#watcher.accepted();
    await new Promise((resolve) => {
      setTimeout(resolve, PATIENCE_MS);
      this.#follow(response, run.signal, () => resolve(null));
    });
    return null;
  }

  /**
   * @param {Response} response
   * @param {AbortSignal} signal
   * @param {() => void} arrived
   */
  async #follow(response, signal, arrived) {
    try {
      for await (const snapshot of /** @type {AsyncGenerator<Snapshot>} */ (lines(response))) {
        if (signal.aborted) return;
        this.#watcher.measured(snapshot);
        arrived();
      }
      this.#watcher.ended(null);
    } catch (error) {
      if (!signal.aborted) this.#watcher.ended(messageOf(error));
    }
  }
}
