// The edits that would make the prose follow the tables, and the file that has them.

import { download, get } from "./api.js";
import { cells, titled } from "./dialogs.js";
import { dialog, fill, h } from "./dom.js";
import { t } from "./words.js";

export async function showRefresh(session, earlier) {
  const content = h(".refresh", {}, h("progress"), h("p", {}, t("refreshing")));
  const failure = h("p.failure", { role: "alert" });
  const failed = (fault) => void fill(failure, fault.message);
  dialog(t("refresh-title"), [h("p", {}, t("refresh-why", earlier)), failure, content], [[t("close"), ""]]);
  await session.settled;
  const plan = await get(`${session.path}/refresh`).catch(failed);
  if (!plan) return fill(content);
  const save = (ending) => {
    const onclick = () => download(`${session.path}/refresh${ending}`).catch(failed);
    return h("button.primary", { type: "button", onclick }, t(`refresh-${ending.slice(1)}`));
  };
  const row = ({ where, was, becomes, why }) => cells(where, becomes === null ? was : `${was} → ${becomes}`, why);
  fill(
    content,
    plan.summary.map((line) => h("p", {}, h("b", {}, line))),
    h(".buttons", {}, plan.downloads.map(save)),
    ["notes", "edits"].map((group) => titled(t(`refresh-${group}`), plan[group].map(row))),
  );
}
