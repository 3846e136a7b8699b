// What crossfoot says of the chosen finding: the statement, the arithmetic, the formula and the evidence.

import { h } from "./dom.js";
import { t } from "./words.js";

export const briefly = (figure) => [figure.locator, figure.labels].filter(Boolean).join(" · ");

/** Only what tells a figure from its neighbours, so that a long sum's operands fit without scrolling. */
function caption(figure, before, subject) {
  const near = (other) => figure.document === other.document && figure.block === other.block && figure.part === other.part;
  const shared = near(subject) ? subject.labels.split(" · ") : [];
  const labels = figure.labels.split(" · ").filter((label) => !shared.includes(label));
  const quoted = !near(before) && figure.quoted;
  return [!near(before) && figure.locator, ...labels, quoted].filter(Boolean).join(" · ");
}

/** `look(figures)` shows figures in the evidence pane. */
export function working({ check, expected, also, others }, look) {
  const chip = (figure, at, all) => {
    const said = caption(figure, all[at - 1] ?? check.subject, check.subject);
    const title = `${figure.where}\n${figure.quoted}`.trim();
    return h("button.chip", { title, onclick: () => look([figure]) }, h("b", {}, figure.text), said && h("span", {}, said));
  };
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
