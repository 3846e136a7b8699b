// The coverage view's legend, and its map of where in the filing work is left.

import { fill, h } from "./dom.js";
import { count, t } from "./words.js";

const SLICES = 160;
const GRAVITY = ["conflicts", "doubtful", "unchecked", "decided", "agrees"];

/** The colour of a figure: its verdict, until a reviewer has decided. */
export function shade(session, line) {
  const { outcome } = session.position(line.id);
  if (outcome === "checked" || outcome === "not-mistake") return "decided";
  return outcome === "mistake" ? "conflicts" : outcome === "queried" ? "doubtful" : line.verdict;
}

export function drawCoverage(element, session, choose) {
  const { pages, parts } = session.overview.documents[0];
  const length = pages.length || parts.length;
  const slices = Array.from({ length: Math.min(SLICES, length) }, () => []);
  const totals = Object.fromEntries(GRAVITY.map((name) => [name, 0]));
  for (const line of session.overview.findings) {
    const name = shade(session, line);
    totals[name] += 1;
    const slice = line.part && slices[Math.floor(((line.part - 1) * slices.length) / length)];
    if (slice) slice[GRAVITY.indexOf(name)] ??= line;
  }
  const cell = (slice) => {
    const line = slice.find(Boolean);
    if (!line) return h("span");
    const title = pages.length ? t("page", { page: line.part }) : line.about;
    return h(`button.${shade(session, line)}`, { title, tabIndex: -1, onclick: () => choose(line) });
  };
  const key = (name) => h(`span.key.${name}`, {}, t(`cover-${name}`), h("b", {}, count(totals[name])));
  fill(element, GRAVITY.map(key), h(".map", {}, slices.map(cell)));
}
