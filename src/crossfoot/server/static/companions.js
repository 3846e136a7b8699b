// Which of the filing's figures one companion supports, table by table.

import { get } from "./api.js";
import { inform, leaving } from "./dialogs.js";
import { h } from "./dom.js";
import { count, t } from "./words.js";

const STATES = { differ: "conflicts", restated: "doubtful", agree: "agrees", not_found: "unchecked" };

/** `choose(id, evidence)` goes to a finding, with the companion's figures beside it. */
export async function showTieOut(session, { document, headline }, choose) {
  const tallies = await get(`${session.path}/documents/${document}/tie-out`);
  const isMatched = (tally) => tally.differ.length + tally.restated.length + tally.agree.length > 0;
  const [matched, unmatched] = [tallies.filter(isMatched), tallies.filter((tally) => !isMatched(tally))];
  matched.sort((one, other) => Math.sign(other.differ.length) - Math.sign(one.differ.length));
  const heads = h(".tally-line.heads", {}, h("span"), Object.keys(STATES).map((state) => h("small", {}, t(`tie-${state}`))));
  const tables = (listed) => listed.map((each) => table(each, choose));
  const rest = folding(h("span.name", {}, t("tie-unmatched", { count: unmatched.length })), () => tables(unmatched));
  inform(session.overview.documents[document].name, [
    h("p", {}, headline),
    h(".tie-out", {}, heads, tables(matched), unmatched.length > 0 && rest),
  ]);
}

/** What it holds is made when it is first opened, since a filing has thousands of figures. */
function folding(summary, content) {
  const box = h("details", {}, h("summary.tally-line", {}, summary));
  box.addEventListener("toggle", () => box.append(...[content()].flat()), { once: true });
  return box;
}

function table(tally, choose) {
  const total = ([state, colour]) => h(`b.${tally[state].length ? colour : "none"}`, {}, count(tally[state].length));
  const row = (state) => ({ finding, text, about, theirs }) =>
    h(
      "tr", {},
      h("td", {}, h(`span.tag.${STATES[state]}`, {}, t(`tie-${state}`))),
      h("td", {}, about),
      h("td.figures", {}, finding ? leaving(text, () => choose(finding, theirs)) : text),
      h("td", {}, theirs.map((figure) => h("div", {}, h("b", {}, figure.text), " ", h("small", {}, figure.locator)))),
    );
  const rows = () => h("table.changes", {}, Object.keys(STATES).map((state) => tally[state].map(row(state))));
  const box = folding([h("span.name", { title: tally.name }, tally.name), Object.entries(STATES).map(total)], rows);
  return Object.assign(box, { open: tally.differ.length > 0 });
}
