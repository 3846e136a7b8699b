// One review: the progress of its check, and then the desk on which a draft is reviewed.

import { download, get, post, remove } from "./api.js";
import { Desk } from "./desk.js";
import { confirmed, dialog, fill, h, toast } from "./dom.js";
import { header } from "./header.js";
import { isBusy, rename } from "./home.js";
import { showRefresh } from "./refresh.js";
import { Session } from "./session.js";
import { uploader } from "./upload.js";
import { moment, t } from "./words.js";

export async function showReview(screen, leaving, id, number, finding) {
  const review = await get(`/reviews/${id}`).catch((fault) => {
    if (fault.status === 404) location.hash = "/";
    throw fault;
  });
  if (leaving.aborted) return;
  const draft = review.drafts.find((each) => each.number === number) ?? review.drafts.at(-1);
  const title = [name(review), drafts(review, draft), review.drafts.length > 1 && removal(review, draft)];
  const next = h("button", { onclick: () => addDraft(review) }, t("next-draft"));
  document.title = `${review.name} · crossfoot`;
  if (draft.state === "failed") return fill(screen, header(title, next), failure(review, draft));
  const status = h("main.status");
  fill(screen, header(title), status);
  if (awaited(review, draft)) {
    await follow(status, leaving, review, draft);
    return leaving.aborted || showReview(screen, leaving, id, draft.number, finding);
  }
  fill(status, h("h1", {}, t("opening")), h("progress"));
  const session = await Session.open(review, draft).catch((fault) => {
    const retry = h("button", { onclick: () => goTo(review, draft) }, t("try-again"));
    fill(status, h("p.failure", {}, fault.message), retry);
  });
  if (!session || leaving.aborted) return;
  const desk = new Desk(session, leaving);
  const earlier = review.drafts.findLast((each) => each.number < draft.number && each.state === "done");
  const refresh = earlier && h("button", { title: t("refresh-title"), onclick: () => showRefresh(session, earlier) }, t("refresh"));
  fill(screen, header(title, [desk.tools, refresh, next, downloads(session)]), desk.element);
  desk.start(finding);
}

/** A draft waits for its own check, and for those of the drafts before it, whose ties and decisions it takes over. */
const awaited = (review, draft) => review.drafts.find((each) => each.number <= draft.number && isBusy(each));

/** Shows the progress until the draft can be opened. It outlasts a restart. */
async function follow(status, leaving, review, draft) {
  const step = h("p.lead");
  const bar = h("progress");
  fill(status, h("h1", {}, t("checking-name", { name: draft.files[0] })), bar, step);
  while (!leaving.aborted) {
    const now = await get(`/reviews/${review.id}`).catch((fault) => fault);
    const busy = now.drafts && awaited(now, draft);
    if (now.status || (now.drafts && !busy)) return;
    step.textContent = busy ? t(busy.step ? `step-${busy.step}` : `state-${busy.state}`) : now.message;
    if (busy?.share_done) bar.value = busy.share_done;
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
}

function failure(review, draft) {
  const again = h("button.primary", { onclick: () => addDraft(review) }, t("upload-again"));
  const retry = () => post(`/reviews/${review.id}/drafts/${draft.number}/checks`).then(() => goTo(review, draft));
  const buttons = h(".buttons", {}, h("button", { onclick: retry }, t("check-again")), again);
  return h("main.status", {}, h("h1", {}, t("failed-title")), h("p.failure", {}, draft.error), buttons);
}

/** Shows a draft afresh, even if the address names it already. */
function goTo(review, draft) {
  history.replaceState(null, "", `#/${review.id}/${draft?.number ?? ""}`);
  dispatchEvent(new Event("hashchange"));
}

function name(review) {
  const onclick = async () => (button.textContent = Object.assign(review, await rename(review)).name);
  const button = h("button.quiet.title", { onclick, title: t("rename") }, review.name);
  return button;
}

function removal(review, draft) {
  async function erase() {
    const why = t("remove-draft-why", { number: draft.number, name: draft.files[0] });
    if (!(await confirmed(t("remove-draft"), why, t("remove")))) return;
    await remove(`/reviews/${review.id}/drafts/${draft.number}`);
    goTo(review);
  }

  return h("button.quiet", { onclick: erase, title: t("remove-draft"), "aria-label": t("remove-draft") }, "✕");
}

function drafts(review, shown) {
  const label = (draft) => `${t("draft", draft)} · ${draft.files[0]} · ${moment(draft.created)}`;
  const options = review.drafts.map((draft) => h("option", { value: draft.number, selected: draft === shown }, label(draft)));
  const onchange = (event) => (location.hash = `/${review.id}/${event.target.value}`);
  return h("select", { onchange, title: shown.files.join("\n"), "aria-label": t("drafts") }, options);
}

async function addDraft({ id }) {
  const sent = (review) => {
    form.closest("dialog")?.close();
    location.hash = `/${id}/${review.drafts.at(-1).number}`;
  };
  const form = uploader(`/reviews/${id}/drafts`, t("next-hint"), sent, (await get(`/reviews/${id}`)).kept);
  dialog(t("next-draft"), form, [[t("cancel"), ""]]);
}

function downloads(session) {
  async function save(ending) {
    menu.hidePopover();
    toast(t("preparing-file"));
    await session.settled;
    await download(`${session.path}/report${ending}`);
    toast(t("downloaded"));
  }

  const item = (ending) =>
    h("button", { onclick: () => save(ending) }, h("b", {}, t(`form-${ending.slice(1)}`)), h("small", {}, t(`about-${ending.slice(1)}`)));
  const menu = h(".menu", { popover: "auto" }, session.overview.downloads.map(item));
  return [h("button.primary", { popoverTargetElement: menu }, t("download")), menu];
}
