// What crossfoot says of the chosen finding: the statement, the arithmetic, the formula and the evidence.

import { h } from "./dom.js";
import { t } from "./words.js";

export const briefly = (figure) => [figure.locator, figure.labels].filter(Boolean).join(" · ");

/** `look(figures)` shows figures in the evidence pane. */
export function working({ check, expected, also, others }, look) {
  const chip = (figure) =>
    h("button.chip", { title: figure.where, onclick: () => look([figure]) }, h("b", {}, figure.text), h("span", {}, briefly(figure)));
  const other = (each) =>
    h(
      `button.chip.other.${each.verdict}`,
      { title: each.arithmetic, onclick: () => look([each.subject, ...each.evidence]) },
      h("b", {}, t(each.verdict)), h("span", {}, `${each.message} · ${each.subject.locator}`),
    );
  const facts = [
    ["label-expected", expected && h("b.expected", {}, expected)],
    ["label-formula", check.formula && h("span.formula", { title: check.formula }, check.formula)],
    ["label-arithmetic", check.arithmetic && h("span.arithmetic", {}, check.arithmetic)],
    ["label-slip", check.slip],
    ["label-support", check.support],
    ["pane-evidence", check.evidence.length > 0 && check.evidence.map(chip)],
    ["label-also", also.length > 0 && also.map(chip)],
    ["label-others", others.length > 0 && others.map(other)],
  ];
  return [
    h("h2", {}, h(`span.verdict.${check.verdict}`, {}, t(check.verdict)), check.message, h("small", {}, check.rule)),
    h("dl", {}, facts.filter(([, value]) => value).map(([label, value]) => [h("dt", {}, t(label)), h("dd", {}, value)])),
  ];
}
