// The keyboard's shortcuts.

import { dialog, h, isComposing } from "./dom.js";
import { t } from "./words.js";

const LISTED = [
  ["J ↓", "key-next"], ["K ↑", "key-previous"], ["⇧J ⇧K", "key-request"], ["← →", "key-verdict"],
  ["1", "key-mistake"], ["2", "not-mistake"], ["3", "queried"], ["4", "checked"],
  ["N", "key-note"], ["T", "whole-table"], ["H", "tie-by-hand"], ["X", "not-same"],
  ["U", "undo"], ["E", "key-evidence"], ["C", "coverage"], ["+ −", "key-zoom"],
];

/** `actions()` has a function for each key, named in lower case. It is given the event. */
export function listenForKeys(actions, signal) {
  function press(event) {
    if (document.querySelector("dialog[open]") || isComposing(event)) return;
    if (event.target.matches("input, select")) return event.key === "Escape" && event.target.blur();
    const key = event.key.toLowerCase();
    const action = event.ctrlKey || event.metaKey || event.altKey ? key === "z" && actions().u : actions()[key];
    if (!action) return;
    event.preventDefault();
    // A key that is held down steps through findings, but must never decide one after another.
    if (!event.repeat || /^(j|k|arrow.*)$/.test(key)) action(event);
  }

  addEventListener("keydown", press, { signal });
}

export function showKeys() {
  const row = ([names, key]) => [h("dt", {}, names.split(" ").map((name) => h("kbd", {}, name))), h("dd", {}, t(key))];
  dialog(t("keys"), h("dl.keys", {}, LISTED.map(row)), [[t("close"), "", "primary"]]);
}
