// The list, the working, the decision and the pages, kept in step with each other and with the keyboard.

import { drawCoverage } from "./coverage.js";
import { DecisionForm, OUTCOMES } from "./deciding.js";
import { fill, h, link, toast } from "./dom.js";
import { asReviewer } from "./header.js";
import { listenForKeys, showKeys } from "./keys.js";
import { FindingList } from "./list.js";
import { viewOf } from "./memory.js";
import { Notices } from "./notices.js";
import { Panes } from "./panes.js";
import { Saver } from "./saving.js";
import { TieForm, notSameFact } from "./tying.js";
import { VERDICTS, t } from "./words.js";
import { canBeParted, working } from "./working.js";

const NEWER_DRAFT_SECONDS = 20;

export class Desk {
  #detail = null; // of the chosen finding, once it has come
  #shown = Promise.resolve();
  #cycled = -1;
  #working = h(".working");
  #coverage = h(".coverage-bar");

  constructor(session, leaving) {
    Object.assign(this, { session, leaving });
    const chooseId = (id, evidence) => this.choose(session.byId.get(id), { evidence });
    this.saver = new Saver(session, () => this.#redraw(), chooseId);
    this.list = new FindingList(session, (line) => this.choose(line));
    const withdraw = (number, fromAll) => this.saver.withdraw(number, this.list.selected.id, fromAll);
    this.form = new DecisionForm(session, (outcome) => this.#decide(outcome), withdraw);
    this.tying = new TieForm(session, this);
    this.panes = new Panes(session, (figure, onItsPage) => this.#pick(figure, onItsPage));
    const withdrawStray = ({ decision, tie }) => (tie ? this.saver.withdrawTie(tie) : this.saver.withdraw(decision.number));
    this.notices = new Notices(session, chooseId, withdrawStray);
    const finding = h(".finding", {}, this.#working, this.form.element, this.tying.element);
    const stage = h(".stage", {}, this.notices.element, finding, this.#coverage, this.panes.element);
    this.element = h("main.desk", {}, this.list.element, stage);
    this.tools = this.#tools();
    this.#listen();
  }

  start(finding) {
    this.panes.page.open(0);
    const line = this.session.byId.get(finding);
    // After a reload the finding may no longer pass the filters that were kept, and the filters matter more.
    const passed = line && viewOf(this.session).finding === finding && !this.list.lines.includes(line);
    this.choose(line && !passed ? line : this.list.firstOpen());
    this.#showCoverage(Boolean(viewOf(this.session).coverage));
  }

  #listen() {
    const { session, leaving: signal } = this;
    const lookForNewer = () => this.notices.lookForNewer().catch(() => {});
    listenForKeys(() => (this.tying.subject ? this.#tyingKeys() : this.#keys()), signal);
    // Colleagues who share the server decide and upload too.
    addEventListener("focus", () => this.saver.run(() => session.refresh()).then(lookForNewer, () => {}), { signal });
    const timer = setInterval(lookForNewer, NEWER_DRAFT_SECONDS * 1000);
    signal.addEventListener("abort", () => clearInterval(timer));
    addEventListener("beforeunload", (event) => session.pending && event.preventDefault(), { signal });
  }

  #tools() {
    const onchange = () => {
      const [file] = input.files;
      input.value = "";
      asReviewer((who) => this.saver.importWorkpaper(file, who));
    };
    const input = h("input", { type: "file", accept: ".xlsx", hidden: true, onchange });
    this.coverageButton = h("button", { onclick: () => this.#showCoverage() }, t("coverage"));
    const keys = h("button.quiet", { onclick: showKeys }, t("keys"));
    return [keys, this.coverageButton, h("button", { onclick: () => input.click() }, t("import")), input];
  }

  /** The form follows at once, so that no key falls on the finding before. The working follows when it has come. */
  choose(line, { move = true, evidence } = {}) {
    this.#closeTying();
    this.list.select(line);
    this.form.open(line);
    this.#detail = null;
    this.#working.classList.add("stale");
    if (line && !this.leaving.aborted) {
      history.replaceState(null, "", `#/${this.session.review.id}/${this.session.draft.number}/${encodeURIComponent(line.id)}`);
      viewOf(this.session).keep({ finding: line.id });
    }
    this.#shown = this.#show(line, move, evidence);
  }

  async #show(line, move, evidence) {
    const detail = line && (await this.session.detail(line.id).catch((fault) => fault));
    if (line !== this.list.selected || this.leaving.aborted) return;
    const failed = detail instanceof Error;
    this.#detail = failed ? null : detail;
    this.#cycled = -1;
    this.#working.classList.remove("stale");
    const again = link(t("try-again"), () => this.choose(line));
    if (failed) fill(this.#working, h("h2", {}, line.text), h("p.failure", {}, detail.message, again));
    else fill(this.#working, detail ? working(detail, this.#actions()) : h("p.empty", {}, t("none-listed")));
    this.#working.scrollTop = 0;
    const check = this.#detail?.check;
    this.panes.showSubject(check?.subject, move);
    if (evidence?.length) this.#look(evidence);
    else if (check?.nearest && !check.evidence.length) this.#look([check.nearest]);
    else this.#look(check?.evidence ?? []);
  }

  #actions() {
    return {
      look: (figures) => this.#look(figures),
      tie: () => this.#startTying(),
      part: () => this.#part(),
      withdraw: (number) => this.saver.withdrawTie(number),
    };
  }

  #look(figures) {
    const check = this.#detail?.check;
    this.panes.showEvidence(figures, check?.evidence, figures[0] && figures[0] === check?.nearest ? "nearest" : "evidence");
  }

  #pick(figure, onItsPage) {
    const line = figure.document === 0 && this.session.byKey.get(figure.key);
    if (this.tying.subject) this.tying.toggle(figure);
    else if (line) this.choose(line, { move: !onItsPage });
    else toast(t("no-finding-here"));
  }

  #redraw() {
    if (this.leaving.aborted) return;
    const { selected } = this.list;
    // A tie changes the findings themselves, which have then been fetched again.
    if (selected && selected !== this.session.byId.get(selected.id)) {
      this.list.apply();
      const same = this.session.byId.get(selected.id) ?? this.session.byKey.get(selected.key);
      this.choose(same ?? this.list.firstOpen(), { move: false });
    } else if (this.#working.querySelector(".failure")) {
      this.#shown = this.#show(selected, true);
    }
    this.list.refresh();
    this.form.refresh();
    this.panes.paint();
    this.notices.draw();
    if (this.element.matches(".coverage")) drawCoverage(this.#coverage, this.session, (line) => this.choose(line));
  }

  #decide(outcome) {
    const line = this.list.selected;
    if (!line) return;
    return asReviewer((who) => {
      const choice = { ...this.form.choice(outcome), who };
      const saved = this.saver.decide(line, choice);
      const next = this.list.nextOpen((other) => fallsOn(other, line, choice));
      if (next) this.choose(next);
      else this.form.wholeTable.checked = false;
      return saved;
    });
  }

  #startTying() {
    const subject = this.#detail?.check.subject;
    if (!subject?.is_number || subject.document) return;
    asReviewer((who) => {
      this.element.classList.add("is-tying");
      this.tying.open(subject, who);
      this.browse(0);
    });
  }

  #part() {
    if (!this.#detail || !canBeParted(this.#detail.check)) return;
    const { subject, evidence } = this.#detail.check;
    asReviewer((who) => this.tie(notSameFact(subject, evidence.filter((figure) => figure.is_number), who)));
  }

  #closeTying() {
    this.element.classList.remove("is-tying");
    this.tying.close();
  }

  // What the form for a tie asks of the desk.

  browse(document) {
    this.panes.browse(document);
  }

  reveal(figure) {
    this.panes.showEvidence([figure]);
  }

  repaint() {
    this.panes.mark(this.tying.others);
  }

  stopTying() {
    this.choose(this.list.selected, { move: false });
  }

  tie(request) {
    return this.saver.tie(request, this.list.selected.id);
  }

  #showCoverage(coverage = !this.element.matches(".coverage")) {
    this.coverageButton.setAttribute("aria-pressed", this.element.classList.toggle("coverage", coverage));
    viewOf(this.session).keep({ coverage });
    this.#redraw();
  }

  #keys() {
    const step = (by) => (event) => {
      const line = this.list.neighbour(by, event.shiftKey);
      if (line) this.choose(line);
    };
    const tab = (by) => () => this.list.showVerdict(VERDICTS.at((VERDICTS.indexOf(this.list.verdict) + by) % VERDICTS.length));
    const edit = (field) => () => (field.focus(), field.select());
    return {
      ...this.#viewingKeys(),
      j: step(1), arrowdown: step(1), k: step(-1), arrowup: step(-1), arrowleft: tab(-1), arrowright: tab(1),
      ...Object.fromEntries(OUTCOMES.map((outcome, at) => [at + 1, () => this.#decide(outcome)])),
      1: edit(this.form.correction),
      n: edit(this.form.note),
      t: () => this.form.wholeTable.click(),
      u: () => this.saver.undo(),
      e: () => this.#shown.then(() => this.#nextEvidence()),
      h: () => this.#shown.then(() => this.#startTying()),
      x: () => this.#shown.then(() => this.#part()),
    };
  }

  #tyingKeys() {
    return { ...this.#viewingKeys(), escape: () => this.stopTying(), enter: () => this.tying.save() };
  }

  #viewingKeys() {
    const zoom = (by) => () => this.panes.zoom(by);
    return { c: () => this.#showCoverage(), "+": zoom(1.2), "=": zoom(1.2), "-": zoom(1 / 1.2), "?": showKeys };
  }

  #nextEvidence() {
    const figures = this.#detail ? [...this.#detail.check.evidence, ...this.#detail.also, ...this.#detail.repeats] : [];
    if (figures.length) this.#look([figures[++this.#cycled % figures.length]]);
  }
}

/** Whether the server will extend a choice on one line to another: a figure of its table, or a repeat of its fact. */
function fallsOn(other, line, { whole_table, outcome }) {
  if (!line.in_table) return Boolean(line.request) && other.request === line.request;
  const isFlagged = other.verdict === "conflicts" || other.verdict === "doubtful";
  return whole_table && other.in_table && other.block === line.block && isFlagged !== (outcome === "checked");
}
