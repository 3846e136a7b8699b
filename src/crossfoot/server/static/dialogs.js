// What changed since the earlier draft, what an import did, and the keys.

import { dialog, h } from "./dom.js";
import { t } from "./words.js";

const closing = () => [[t("close"), "", "primary"]];

export function showChanges({ summary, mended, changed }, choose) {
  const row = ({ where, was, now, remark, finding }) => {
    const onclick = (event) => {
      event.target.closest("dialog").close();
      choose(finding);
    };
    const place = finding ? h("button.link", { type: "button", onclick }, where) : where;
    return h("tr", {}, h("td", {}, place), h("td.figures", {}, now && now !== was ? `${was} → ${now}` : was), h("td", {}, remark));
  };
  const table = (key, rows) => rows.length > 0 && [h("h3", {}, `${t(key)} (${rows.length})`), h("table.changes", {}, rows.map(row))];
  dialog(t("changes"), [h("p", {}, summary), table("title-mended", mended), table("title-changed", changed)], closing());
}

export function showImport({ count, disputed, lapsed, unknown, unclear }) {
  const lines = [
    t("imported", { count }),
    disputed > 0 && t("imported-disputed", { count: disputed }),
    lapsed > 0 && t("imported-lapsed", { count: lapsed }),
    unknown > 0 && t("imported-unknown", { count: unknown }),
    unclear.length > 0 && t("imported-unclear", { rows: unclear.join(", ") }),
  ];
  dialog(t("import"), lines.filter(Boolean).map((line) => h("p", {}, line)), closing());
}

export function showKeys() {
  const keys = [
    ["J ↓", "key-next"], ["K ↑", "key-previous"], ["← →", "key-verdict"],
    ["1", "key-mistake"], ["2", "not-mistake"], ["3", "queried"], ["4", "checked"],
    ["N", "key-note"], ["T", "whole-table"], ["U", "undo"], ["E", "key-evidence"], ["C", "coverage"], ["+ −", "key-zoom"],
  ];
  const rows = keys.map(([names, key]) => [h("dt", {}, names.split(" ").map((name) => h("kbd", {}, name))), h("dd", {}, t(key))]);
  dialog(t("keys"), h("dl.keys", {}, rows), closing());
}
