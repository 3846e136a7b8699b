// What crossfoot says of the chosen finding: the statement, the arithmetic, the formula and the evidence.

import { h, link } from "./dom.js";
import { moment, t } from "./words.js";

export const briefly = (figure) => [figure.locator, figure.labels].filter(Boolean).join(" · ");

/** Only what tells a figure from its neighbours, so that a long sum's operands fit without scrolling. */
function caption(figure, before, subject) {
  const near = (other) => figure.document === other.document && figure.block === other.block && figure.part === other.part;
  const shared = near(subject) ? subject.labels.split(" · ") : [];
  const labels = figure.labels.split(" · ").filter((label) => !shared.includes(label));
  const quoted = !near(before) && figure.quoted;
  return [!near(before) && figure.locator, ...labels, quoted].filter(Boolean).join(" · ");
}

export const TIE_KINDS = { "=": "tie-same", "+": "tie-sum", "-": "tie-difference", "/": "tie-ratio", "≠": "not-same" };

/** Whether a check rests on other figures, which a reviewer may say are another fact. */
export const canBeParted = ({ subject, evidence }) => subject.is_number && evidence.some((figure) => figure.is_number);

/** `look(figures)` shows figures in the evidence pane. `tie()`, `part()` and `withdraw(number)` are the reviewer's own ties. */
export function working({ check, expected, also, others, repeats, ties }, { look, tie, part, withdraw }) {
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
  const byHand = ({ number, kind, who, when, figures }) =>
    h(
      ".hand-tie", {},
      h("span.tag.checked", {}, t(TIE_KINDS[kind])),
      figures.filter((figure) => figure.key !== check.subject.key || figure.document).map(chip),
      h("small", {}, `${who} · ${moment(when)}`), link(t("withdraw"), () => withdraw(number)),
    );
  const facts = [
    ["label-expected", expected && h("b.expected", {}, expected)],
    ["label-formula", check.formula && h("span.formula", { title: check.formula }, check.formula)],
    ["label-arithmetic", check.arithmetic && h("span.arithmetic", {}, check.arithmetic)],
    ["label-slip", check.slip],
    ["label-about", check.about],
    ["label-against", !check.nearest && check.against],
    ["label-nearest", check.nearest && [[check.nearest].map(chip), check.against]],
    ["label-differs", check.differs && h("span.differs", {}, check.differs)],
    ["label-support", [check.support, check.restated && t("restated-why")].filter(Boolean).join(" · ")],
    ["pane-evidence", check.evidence.length > 0 && check.evidence.map(chip)],
    ["label-also", also.length > 0 && also.map(chip)],
    ["label-repeats", repeats.length > 0 && repeats.map(chip)],
    ["label-by-hand", ties.length > 0 && ties.map(byHand)],
    ["label-others", others.length > 0 && others.map(other)],
  ];
  const action = (key, label, act) => link([h("kbd", {}, key), t(label)], act);
  const canBeTied = check.subject.is_number && !check.subject.document;
  return [
    h(".actions", {}, canBeTied && action("H", "tie-by-hand", tie), canBeParted(check) && action("X", "not-same", part)),
    h("h2", {}, h(`span.verdict.${check.verdict}`, {}, t(check.verdict)), check.message, h("small", {}, check.rule)),
    h("dl", {}, facts.filter(([, value]) => value).map(([label, value]) => [h("dt", {}, t(label)), h("dd", {}, value)])),
  ];
}
