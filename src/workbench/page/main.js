// Joins the dials, the bench and the views.

import { split } from "./address.js";
import { ask, Latest, messageOf } from "./api.js";
import { Bench } from "./bench.js";
import { DialList } from "./dials.js";
import { button, byId, fill, html, say } from "./dom.js";
import { showExports } from "./export.js";
import { showRanking, stopRanking } from "./matter.js";
import { showResults, showTable } from "./results.js";
import { StoryView } from "./story.js";

const WATCH_MS = 500;
/** Slow views wait this long after a change, in case another follows. */
const SETTLE_MS = 300;

/** @type {Snapshot | null} */
let snapshot = null;
/** @type {number | null} */
let version = null;
let view = "curves";
let settling = 0;

const bench = new Bench({ accepted, rested, measured, ended });
const dials = new DialList(bench);
const story = new StoryView();
const listing = new Latest();
const tabs = [...byId("tabs").querySelectorAll("button")];
/** @type {HTMLSelectElement} */
const metric = byId("metric");

function accepted() {
  document.body.dataset.state = "playing";
  showChanges();
  stopRanking();
  clearTimeout(settling);
  settling = setTimeout(refreshView, SETTLE_MS);
}

async function rested() {
  const signal = listing.next();
  try {
    dials.show(await (await ask("dials", bench.setup, {}, signal)).json());
    showChanges();
  } catch (error) {
    if (!signal.aborted) say(byId("problem"), messageOf(error));
  }
}

/** @param {Snapshot} latest */
function measured(latest) {
  snapshot = latest;
  document.title = `${latest.scenario} · provender`;
  byId("scenario").textContent = latest.scenario;
  say(byId("problem"), null);
  showResults(latest);
  story.offer(latest.expeditions);
  if (view === "figures") showTable(latest);
  const names = latest.figures.filter((figure) => !figure.breakdown).map((figure) => figure.name);
  if (metric.textContent !== names.join("")) {
    const chosen = metric.value;
    fill(metric, ...names.map((name) => html("option", { selected: name === chosen }, name)));
  }
}

/** @param {string | null} problem */
function ended(problem) {
  document.body.dataset.state = "done";
  const isCutShort = snapshot && snapshot.runs < snapshot.goal;
  say(
    byId("problem"),
    problem ?? (isCutShort ? "The run stopped early. The figures hold for the expeditions played." : null),
  );
}

function showChanges() {
  const { pinned, changed } = bench.setup;
  /** @type {(path: string, value: string, error?: string) => HTMLElement} */
  const chip = (path, value, error) =>
    html(
      "li",
      { class: error ? "chip refused" : "chip" },
      button(`${path} = ${value}`, () => dials.reveal(path), { class: "link" }),
      button("×", () => bench.turn(path, error ? (changed.get(path) ?? null) : null), { "aria-label": `Undo ${path}` }),
      error !== undefined && html("p", { class: "error", role: "alert" }, error),
    );
  const homeless = [...bench.refusals].filter(([path]) => !dials.shows(path));
  fill(
    byId("changes"),
    ...[...changed].map(([path, value]) => chip(path, value)),
    ...homeless.map(([path, { value, message }]) => chip(path, value, message)),
  );
  const pins = [...pinned].map((change) => change.join(" = ")).join(", ");
  byId("start").textContent = pins ? `the file with ${pins}` : "the file";
  byId("unpin").hidden = !pins;
  for (const id of ["pin", "reset"]) byId(id).toggleAttribute("disabled", changed.size === 0);
}

function refreshView() {
  if (view === "figures" && snapshot) showTable(snapshot);
  if (view === "story") story.show(bench.setup);
  if (view !== "matter") return stopRanking();
  showRanking(bench.setup, { reveal: (path) => dials.reveal(path), turn: (path, value) => bench.turn(path, value) });
}

/** @param {HTMLElement} chosen */
function openTab(chosen) {
  view = chosen.dataset.view ?? view;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(`${tab.dataset.view}-view`).hidden = tab !== chosen;
  }
  chosen.focus();
  refreshView();
}

/** Plays again whenever the file has been saved, or the server has come back. */
async function watchFile() {
  try {
    /** @type {FileState} */
    const file = await (await ask("file", { pinned: new Map(), changed: new Map() })).json();
    byId("file").textContent = file.name;
    say(
      byId("file-problem"),
      file.problem && `The saved file cannot be used, so its last good version stays.\n\n${file.problem}`,
    );
    if (file.version !== version) bench.load();
    version = file.version;
  } catch (error) {
    say(byId("file-problem"), messageOf(error));
    version = null;
  }
  setTimeout(watchFile, WATCH_MS);
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => openTab(tab));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (step) openTab(tabs[(index + step) % tabs.length]);
  });
});
metric.addEventListener("change", refreshView);
byId("pin").addEventListener("click", () => bench.pin());
byId("unpin").addEventListener("click", () => bench.unpin());
byId("reset").addEventListener("click", () => bench.reset());
byId("open-export").addEventListener("click", () => snapshot && showExports(bench.setup, snapshot));
byId("any").addEventListener("submit", (event) => {
  event.preventDefault();
  /** @type {HTMLInputElement} */
  const input = byId("assignment");
  bench.turn(...split(input.value));
  input.select();
});
addEventListener("popstate", () => bench.load());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || (event.target instanceof HTMLInputElement && event.target.type.match(/text|search/))) return;
  event.preventDefault();
  byId("search").focus();
});
watchFile();
