// One review: the progress of its check, and then the desk on which a draft is reviewed.

import { download, get } from "./api.js";
import { Desk } from "./desk.js";
import { dialog, fill, h, toast } from "./dom.js";
import { header } from "./header.js";
import { isBusy } from "./home.js";
import { Session } from "./session.js";
import { uploader } from "./upload.js";
import { moment, t } from "./words.js";

export async function showReview(screen, leaving, id, number, finding) {
  const review = await get(`/reviews/${id}`).catch((fault) => {
    if (fault.status === 404) location.hash = "/";
    throw fault;
  });
  if (leaving.aborted) return;
  const draft = review.drafts[number - 1] ?? review.drafts.at(-1);
  const title = [h("strong.title", { title: draft.files.join("\n") }, draft.files[0]), drafts(review, draft)];
  const next = h("button", { onclick: () => addDraft(review) }, t("next-draft"));
  document.title = `${draft.files[0]} · crossfoot`;
  if (draft.state === "failed") return fill(screen, header(title, next), failure(review, draft));
  const status = h("main.status");
  fill(screen, header(title), status);
  if (review.drafts.slice(0, draft.number).some(isBusy)) {
    await follow(status, leaving, review, draft);
    return leaving.aborted || showReview(screen, leaving, id, draft.number, finding);
  }
  fill(status, h("h1", {}, t("opening")), h("progress"));
  const session = await Session.open(review, draft);
  if (leaving.aborted) return;
  const desk = new Desk(session, leaving);
  fill(screen, header(title, [desk.tools, next, downloads(session)]), desk.element);
  desk.start(finding);
}

/** Until the draft, and any before it that it is compared with, have been checked. It outlasts a restart. */
async function follow(status, leaving, review, draft) {
  const step = h("p.lead");
  const bar = h("progress");
  fill(status, h("h1", {}, t("checking-name", { name: draft.files[0] })), bar, step);
  while (!leaving.aborted) {
    const now = await get(`/reviews/${review.id}`).catch((fault) => fault);
    const busy = now.drafts?.slice(0, draft.number).find(isBusy);
    if (now.status || (now.drafts && !busy)) return;
    step.textContent = busy ? t(busy.step ? `step-${busy.step}` : `state-${busy.state}`) : now.message;
    if (busy?.share_done) bar.value = busy.share_done;
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

function failure(review, draft) {
  const again = h("button.primary", { onclick: () => addDraft(review) }, t("upload-again"));
  return h("main.status", {}, h("h1", {}, t("failed-title")), h("p.failure", {}, draft.error), again);
}

function drafts(review, shown) {
  const options = review.drafts.map((draft) =>
    h("option", { value: draft.number, selected: draft === shown }, `${t("draft", draft)} · ${moment(draft.created)}`),
  );
  const onchange = (event) => (location.hash = `/${review.id}/${event.target.value}`);
  return h("select", { onchange, "aria-label": t("drafts") }, options);
}

function addDraft(review) {
  const form = uploader(`/reviews/${review.id}/drafts`, t("next-hint"), (updated) => {
    form.closest("dialog")?.close();
    location.hash = `/${review.id}/${updated.drafts.length}`;
  });
  dialog(t("next-draft"), form, [[t("cancel"), ""]]);
}

function downloads(session) {
  async function save(ending) {
    menu.hidePopover();
    toast(t("preparing-file"));
    await download(`${session.path}/report${ending}`);
    toast(t("downloaded"));
  }

  const item = (ending) =>
    h("button", { onclick: () => save(ending) }, h("b", {}, t(`form-${ending.slice(1)}`)), h("small", {}, t(`about-${ending.slice(1)}`)));
  const menu = h(".menu", { popover: "auto" }, session.overview.downloads.map(item));
  return [h("button.primary", { popoverTargetElement: menu }, t("download")), menu];
}
