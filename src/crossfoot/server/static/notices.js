// The bands above the desk: a newer draft, what was not checked, what changed, and each companion's tie-out.

import { get } from "./api.js";
import { showTieOut } from "./companions.js";
import { inform, showChanges, showUnplaced } from "./dialogs.js";
import { fill, h, link } from "./dom.js";
import { t } from "./words.js";

const band = (kind, text, label, act) => h(`p.notice.${kind}`, {}, h("span", { title: text }, text), link(label, act));

export class Notices {
  element = h(".notices");

  /** `choose(id, evidence)` goes to a finding, and `withdraw(stray)` removes what could not be placed. */
  constructor(session, choose, withdraw) {
    Object.assign(this, { session, choose, withdraw, review: session.review });
  }

  /** A colleague may have uploaded the next draft. */
  async lookForNewer() {
    this.review = await get(`/reviews/${this.review.id}`);
    this.draw();
  }

  draw() {
    const { session, choose } = this;
    const { since, not_read, warnings, scope, companions } = session.overview;
    const newer = this.review.drafts.findLast((draft) => draft.number > session.draft.number && draft.state !== "failed");
    const unread = [not_read, ...warnings].filter(Boolean);
    const listing = (lines) => () => inform(t("not-checked"), lines.map((line) => h("p", {}, line)));
    const strays = session.unplaced;
    const openNewer = () => (location.hash = `/${this.review.id}/${newer.number}`);
    const listStrays = () => showUnplaced(strays, this.withdraw);
    fill(
      this.element,
      newer && band("warning.newer", t("newer-draft", newer), t("open-newer"), openNewer),
      unread.length > 0 && band("warning", unread.join(" · "), t("details"), listing(unread)),
      scope.length > 0 && band("warning", scope.join(" · "), t("details"), listing(scope)),
      strays.length > 0 && band("warning", t("unplaced", { count: strays.length }), t("show-unplaced"), listStrays),
      since && band("", since.summary, t("changes"), () => showChanges(since, choose)),
      companions.map((each) => band("companion", each.headline, t("by-table"), () => showTieOut(session, each, choose))),
    );
  }
}
