// The first screen: start a review, or open, rename or delete one.

import { get, patch, remove } from "./api.js";
import { ask, confirmed, fill, h } from "./dom.js";
import { header } from "./header.js";
import { forgetAllBut } from "./memory.js";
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
    forgetAllBut(reviews);
    fill(list, reviews.length > 0 && h("h2", {}, t("reviews")), reviews.map((review) => row(review, refresh)));
    if (!leaving.aborted && reviews.some((review) => review.drafts.some(isBusy))) timer = setTimeout(refresh, 1000);
  }

  await refresh();
}

/** Resolves to the review as it now is. */
export async function rename(review) {
  const name = await ask(t("review-name"), "", review.name);
  return name ? patch(`/reviews/${review.id}`, { name }) : review;
}

function row(review, refresh) {
  const draft = review.drafts.at(-1);
  const about = h("small", {}, `${t("draft", draft)} · ${moment(draft.created)}`);

  async function erase() {
    if (!(await confirmed(t("delete-title"), t("delete-why", review), t("delete")))) return;
    await remove(`/reviews/${review.id}`);
    await refresh();
  }

  return h(
    ".review", {},
    h("a", { href: `#/${review.id}` }, h(".name", {}, h("strong", {}, review.name), about), state(draft)),
    h("button.quiet", { onclick: () => rename(review).then(refresh) }, t("rename")),
    h("button.quiet", { onclick: erase }, t("delete")),
  );
}

function state(draft) {
  const { counts, step, share_done: value } = draft;
  if (isBusy(draft)) return meter(t(step ? `step-${step}` : `state-${draft.state}`), value ? { value } : {});
  if (draft.state === "failed") return h("span.tag.failed", {}, t("state-failed"));
  // Such a draft was checked by another version, or its row was lost, so no count of it can be trusted.
  if (!("unread" in counts)) return h("span.tag", {}, t("state-stale"));
  const [done, total] = [counts.decided ?? 0, (counts.conflicts ?? 0) + (counts.doubtful ?? 0)];
  return [
    counts.unread > 0 && h("span.tag.doubtful", {}, t("partly-read")),
    total > 0 && meter(t("tally", { done, total }), { max: total, value: done }),
    VERDICTS.map((verdict) => h(`span.count.${verdict}`, {}, h("b", {}, count(counts[verdict] ?? 0)), t(`title-${verdict}`))),
  ];
}

const meter = (label, bar) => h("span.meter", {}, h("progress", bar), h("small", {}, label));
