// What changed since the earlier draft, what an import did, and decisions that need a second look.

import { decisionLine } from "./deciding.js";
import { dialog, h } from "./dom.js";
import { count, t } from "./words.js";

export const inform = (title, content) => dialog(title, content, [[t("close"), "", "primary"]]);

/** A link that closes its dialog, and then acts. */
export function leaving(label, act) {
  const onclick = (event) => {
    event.target.closest("dialog").close();
    act();
  };
  return h("button.link", { type: "button", onclick }, label);
}

export const cells = (...contents) => h("tr", {}, contents.map((content, at) => h(at === 1 ? "td.figures" : "td", {}, content)));

/** A table under a heading that counts its rows, or nothing if it has none. */
export const titled = (title, rows) =>
  rows.length > 0 && [h("h3", {}, `${title} (${count(rows.length)})`), h("table.changes", {}, rows)];

export function showChanges(since, choose) {
  const row = ({ where, was, now, remark, finding }) =>
    cells(finding ? leaving(where, () => choose(finding)) : where, now && now !== was ? `${was} → ${now}` : was, remark);
  const table = (group) => titled(t(`title-${group}`), since[group].map(row));
  inform(t("changes"), [h("p", {}, since.summary), ["unconfirmed", "mended", "changed"].map(table)]);
}

export function showImport({ count, disputed, lapsed, unknown, edited, left_out }) {
  const remarks = Object.entries({ disputed, lapsed, unknown, edited }).filter(([, number]) => number > 0);
  const row = ({ where, why, figure, written }) => cells(where, figure, written, t(`left-${why}`));
  inform(t("import"), [
    h("p", {}, t("imported", { count })),
    remarks.map(([key, number]) => h("p", {}, t(`imported-${key}`, { count: number }))),
    titled(t("left-out"), left_out.map(row)),
  ]);
}

export function showUnplaced(strays, withdraw) {
  const row = (stray) => {
    const { decision, who, draft, page, figure, about } = stray;
    const where = [draft && t("draft", { number: draft }), page && t("page", { page }), about].filter(Boolean).join(" · ");
    const withdrawal = leaving(t("withdraw"), () => withdraw(stray));
    return cells(where, figure, decisionLine(decision ?? { outcome: "tie-by-hand", who }, withdrawal));
  };
  inform(t("unplaced-title"), [h("p", {}, t("unplaced-why")), h("table.changes", {}, strays.map(row))]);
}

/** Resolves to "keep" for the saved decision, "replace" for the new one, or "" if the reviewer chose neither. */
export function showStale(line, stored, choice) {
  const content = [
    h("p", {}, t("stale-why", { figure: line.text })),
    h("h3", {}, t("stale-saved")), stored.map((decision) => decisionLine(decision)),
    h("h3", {}, t("stale-new")), decisionLine(choice),
  ];
  const buttons = [[t("stale-edit"), ""], [t("stale-keep"), "keep"], [t("stale-replace"), "replace", "primary"]];
  return dialog(t("stale-title"), content, buttons);
}
