// The first screen: start a review, or open or delete one.

import { get, remove } from "./api.js";
import { dialog, fill, h } from "./dom.js";
import { header } from "./header.js";
import { uploader } from "./upload.js";
import { VERDICTS, count, moment, t } from "./words.js";

export const isBusy = (draft) => draft.state === "waiting" || draft.state === "checking";

export async function showHome(screen, leaving) {
  const list = h(".reviews");
  const start = uploader("/reviews", t("drop-hint"), (review) => (location.hash = `/${review.id}`));
  document.title = "crossfoot";
  fill(screen, header(), h("main.home", {}, h("h1", {}, t("headline")), h("p.lead", {}, t("private")), start, list));
  let timer;

  async function refresh() {
    clearTimeout(timer);
    const reviews = await get("/reviews");
    fill(list, reviews.length > 0 && h("h2", {}, t("reviews")), reviews.map((review) => row(review, refresh)));
    if (!leaving.aborted && reviews.some((review) => review.drafts.some(isBusy))) timer = setTimeout(refresh, 1500);
  }

  await refresh();
}

function row(review, refresh) {
  const draft = review.drafts.at(-1);
  const counts = VERDICTS.map((verdict) =>
    h(`span.count.${verdict}`, {}, h("b", {}, count(draft.counts[verdict] ?? 0)), t(`title-${verdict}`)),
  );
  const about = h("small", {}, `${t("draft", draft)} · ${moment(draft.created)}`);
  const state = draft.state === "done" ? counts : h(`span.tag.${draft.state}`, {}, t(`state-${draft.state}`));

  async function erase() {
    const buttons = [[t("cancel"), ""], [t("delete"), "delete", "danger"]];
    if (!(await dialog(t("delete-title"), h("p", {}, t("delete-why", review)), buttons))) return;
    await remove(`/reviews/${review.id}`);
    await refresh();
  }

  return h(
    ".review", {},
    h("a", { href: `#/${review.id}` }, h(".name", {}, h("strong", {}, review.name), about), state),
    h("button.quiet", { onclick: erase }, t("delete")),
  );
}
