// Taking the work away: as a scenario file, a command, or the files that `--out` would write.

import { ask, Latest, messageOf } from "./api.js";
import { button, byId, fill, html, say } from "./dom.js";

const work = new Latest();
/** @type {HTMLDialogElement} */
const dialog = byId("export");
const status = byId("export-status");
dialog.addEventListener("close", () => work.next());

/**
 * @param {Setup} setup
 * @param {Snapshot} snapshot
 */
export async function showExports(setup, { changed, charts }) {
  const signal = work.next();
  /** @type {(study: string, name: string) => HTMLElement} */
  const file = (study, name) =>
    button(`↓ ${name}`, async () => {
      say(status, `Making ${name}…`);
      try {
        save(name, await (await ask("export", setup, { study, name }, signal)).blob());
        say(status, null);
      } catch (error) {
        say(status, messageOf(error));
      }
    });
  const ofRun = ["report.html", "summary.csv", "curves.csv", ...charts.map(({ name }) => `${name}.png`), "deaths.png"];
  fill(byId("run-files"), ...ofRun.map((name) => file("run", name)));
  fill(byId("compare-files"), ...["report.html", "compare.csv", "forest.png"].map((name) => file("compare", name)));
  byId("compare-exports").hidden = !changed;
  say(status, null);
  try {
    /** @type {Exports} */
    const { toml, tomlName, commands, extends: isBeside } = await (await ask("changes", setup, {}, signal)).json();
    byId("beside").hidden = !isBeside;
    byId("toml").textContent = toml;
    const download = button(`↓ ${tomlName}`, () => save(tomlName, new Blob([toml], { type: "application/toml" })));
    fill(byId("toml-actions"), download, copier(toml, "the scenario"));
    const lines = commands.map(({ label, line }) =>
      html("div", { class: "copyable" }, html("pre", {}, line), copier(line, label)),
    );
    fill(byId("commands"), ...lines);
  } catch (error) {
    say(status, messageOf(error));
  }
  dialog.showModal();
}

/**
 * @param {string} text
 * @param {string} what
 */
function copier(text, what) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => say(status, `Copied ${what}.`),
      () => say(status, "The browser did not allow copying. Select the text and copy it by hand."),
    );
  return button("Copy", copy, { "aria-label": `Copy ${what}` });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function save(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
