// The changes being tried: which the server has accepted, which it has refused, and the run under way.

import { areSiblings, queryOf, readAddress, split, UNCHANGED } from "./address.js";
import { attempt, Latest, lines, messageOf, Refusal } from "./api.js";
import { goTo, isOwnAddress, presentQuery } from "./history.js";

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

/**
 * @typedef {object} Refused
 * @property {string} value
 * @property {string} message
 * @property {Edit} [edit] It is tried again with later edits, for some values are good only together.
 */

export class Bench {
  /** The last setup that the server accepted. */
  setup = UNCHANGED;
  /** Bad values, by path. They are no part of the setup. @type {Map<string, Refused>} */
  refusals = new Map();
  /** Something that a typed change did, and that may not have been meant. @type {string | null} */
  notice = null;

  #watcher;
  #run = new Latest();
  /** Steps to take, in order. Only a dial's latest value is kept. @type {Map<string | symbol, () => Promise<void>>} */
  #queue = new Map();
  /** The key of the step being taken. @type {string | symbol | null} */
  #taking = null;
  #lastTurn = { path: "", time: 0 };
  /** The run's first estimate has come, or is taking too long to wait for. @type {Promise<unknown>} */
  #firstEstimate = Promise.resolve();

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** Takes the changes from the address, setting aside any that the scenario does not allow. */
  load() {
    this.#enqueue("", async () => {
      const address = presentQuery();
      let setup = readAddress();
      const strict = isOwnAddress() ? "" : [];
      this.refusals.clear();
      this.#lastTurn.path = "";
      for (;;) {
        const result = await this.#change(setup, { strict }, true);
        if (!(result instanceof Refusal)) break;
        if (result.change === null) return this.#watcher.ended(result.message);
        const [path, value] = split(result.change);
        this.refusals.set(path, { value, message: result.message });
        setup = without(setup, result.change);
      }
      // What was set aside stays in the address, and so comes back if the file is mended.
      // If Back has been pressed again meanwhile, the address is another step's.
      if (this.refusals.size === 0 && presentQuery() === address) goTo(queryOf(this.setup), false);
    });
  }

  /**
   * Sets a dial, or puts it back if `value` is null. A slider that is still held has not `settled`.
   * @param {string} path
   * @param {string | null} value
   */
  turn(path, value, settled = true) {
    this.#enqueue(`=${path}`, async () => {
      /** @type {Edit} */
      const edit = value === null ? { verb: "restore", path } : { verb: "set", path, value };
      this.refusals.delete(path);
      const result = await this.#withWaiting(edit, path);
      if (result instanceof Refusal) this.refusals.set(path, { value: value ?? "", message: result.message, edit });
      if (settled) this.#remember(path);
    });
  }

  /** @param {string} path */
  isTurning(path) {
    return this.#taking === `=${path}` || this.#queue.has(`=${path}`);
  }

  /**
   * Adds, copies, renames, moves or removes.
   * @param {Edit} edit
   * @returns {Promise<{ focus: string | null, problem: string | null }>}
   */
  edit(edit) {
    return new Promise((resolve) => {
      this.#enqueue(Symbol(), async () => {
        // A bad value must not be tried again on whatever takes its entry's place.
        const within = edit.verb === "paste" || edit.verb === "add" ? null : edit.path.replace(/\.\d+$/, "");
        const result = await this.#change(this.setup, { edit: JSON.stringify(edit) }).catch(
          (error) => new Refusal({ message: messageOf(error) ?? "", change: null }),
        );
        if (result instanceof Refusal) return resolve({ focus: null, problem: result.message });
        for (const path of this.refusals.keys()) if (`${path}.`.startsWith(`${within}.`)) this.refusals.delete(path);
        this.#remember("");
        await this.#firstEstimate;
        resolve({ focus: result.focus, problem: null });
      });
    });
  }

  /**
   * Makes changes that are spelled as `--set` takes them.
   * @param {string[]} changes
   */
  assign(changes) {
    this.#enqueue(Symbol(), async () => {
      for (const change of changes) this.refusals.delete(split(change)[0]);
      const result = await this.#change({ ...this.setup, changed: [...this.setup.changed, ...changes] }, {});
      if (result instanceof Refusal) {
        const [path, value] = split(result.change ?? changes[0] ?? "");
        this.refusals.set(path, { value, message: result.message });
      }
      this.#remember("");
    });
  }

  /** Gives up a bad value. @param {string} path */
  dismiss(path) {
    this.#enqueue(`=${path}`, async () => {
      this.refusals.delete(path);
      this.#remember("");
    });
  }

  /** @param {string} change */
  undo(change) {
    this.#replace(() => without(this.setup, change));
  }

  /** Makes the present settings the starting point. */
  pin() {
    this.#replace(() => this.setup, { action: "pin" });
  }

  /** Makes the file the starting point again, and keeps the settings. */
  unpin() {
    this.#replace(() => this.setup, { action: "unpin" });
  }

  reset() {
    this.#replace(() => {
      this.refusals.clear();
      return { ...this.setup, changed: [] };
    });
  }

  /** @param {Partial<Setup>} other Another game, or nothing for the file. */
  startFrom(other) {
    this.#replace(() => {
      this.refusals.clear();
      return { ...UNCHANGED, ...other };
    });
  }

  /**
   * @param {() => Setup} next
   * @param {Query} more
   */
  #replace(next, more = {}) {
    this.#enqueue(Symbol(), async () => {
      const result = await this.#change(next(), more);
      if (result instanceof Refusal) this.notice = `That cannot be done: ${result.message}`;
      this.#remember("");
    });
  }

  /**
   * Tries an edit with all the values that were refused, then with those beside it, and then alone.
   * @param {Edit} edit
   * @param {string} path
   */
  async #withWaiting(edit, path) {
    const waiting = [...this.refusals].filter(([, refused]) => refused.edit);
    const beside = waiting.filter(([other]) => areSiblings(other, path));
    for (const company of new Map([waiting, beside].map((some) => [some.length, some])).values()) {
      if (company.length === 0) continue;
      const edits = [...company.map(([, refused]) => refused.edit), edit].map((each) => JSON.stringify(each));
      const result = await this.#change(this.setup, { edit: edits });
      if (result instanceof Refusal) continue;
      for (const [other] of company) this.refusals.delete(other);
      return result;
    }
    return this.#change(this.setup, { edit: JSON.stringify(edit) });
  }

  /**
   * Has the server make the edits, and plays what comes of them. If they are refused, the old run goes on.
   * @param {Setup} from
   * @param {Query} more
   * @param {boolean} isAfresh The file may be new, so even the same changes are played again.
   * @returns {Promise<Edited | Refusal>}
   */
  async #change(from, more, isAfresh = false) {
    const response = await attempt("edit", from, more);
    if (response instanceof Refusal) return response;
    /** @type {Edited} */
    const edited = await response.json();
    const setup = { ...from, pinned: edited.pinned, changed: edited.changed };
    this.notice = edited.notice;
    const isNew = isAfresh || queryOf(setup) !== queryOf(this.setup);
    return (isNew && (await this.#play(setup))) || edited;
  }

  /** @param {string} path */
  #remember(path) {
    if (queryOf(this.setup) === queryOf(readAddress())) return;
    const time = performance.now();
    const goesOn = path !== "" && path === this.#lastTurn.path && time - this.#lastTurn.time < GESTURE_MS;
    goTo(queryOf(this.setup), !goesOn);
    this.#lastTurn = { path, time };
  }

  /**
   * @param {string | symbol} key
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
      await this.#firstEstimate;
    }
    this.#taking = null;
    this.#watcher.rested();
  }

  /**
   * Starts a run. It does not wait for an estimate, since a change that is shown must be in the address at once.
   * @param {Setup} setup
   * @returns {Promise<Refusal | null>}
   */
  async #play(setup) {
    const run = new AbortController();
    const response = await attempt("live", setup, {}, run.signal);
    if (response instanceof Refusal) return response;
    this.#run.next(run);
    this.setup = setup;
    this.#watcher.accepted();
    this.#firstEstimate = new Promise((resolve) => {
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

/**
 * @param {Setup} setup
 * @param {string} change
 * @returns {Setup}
 */
function without(setup, change) {
  const list = setup.changed.includes(change) ? "changed" : "pinned";
  return { ...setup, [list]: setup[list].filter((other) => other !== change) };
}
