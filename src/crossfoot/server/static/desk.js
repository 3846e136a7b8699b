// The list, the working, the decision and the pages, kept in step with each other and with the keyboard.

import { drawCoverage, shade } from "./coverage.js";
import { DecisionForm, OUTCOMES } from "./deciding.js";
import { showChanges, showImport, showKeys } from "./dialogs.js";
import { fill, h, toast } from "./dom.js";
import { reviewer } from "./header.js";
import { FindingList } from "./list.js";
import { Viewer } from "./viewer.js";
import { VERDICTS, t } from "./words.js";
import { briefly, working } from "./working.js";

const EVIDENCE_PANES = 3;
const named = (figure) => `${figure.document} ${figure.key}`;

export class Desk {
  #detail = null;
  #shown = Promise.resolve();
  #saving = false;
  #evidence = new Set();
  #cycled = -1;
  #working = h(".working");
  #coverage = h(".coverage-bar");
  #noEvidence = h("p.empty", {}, t("no-evidence"));

  constructor(session, leaving) {
    Object.assign(this, { session, leaving });
    const viewer = (kind) => new Viewer(session, kind, (...at) => this.#look(...at), (...at) => this.#pick(...at));
    this.list = new FindingList(session, (line) => this.choose(line));
    this.form = new DecisionForm((outcome) => this.#decide(outcome), (number) => this.#withdraw(number));
    this.page = viewer("subject");
    this.sources = Array.from({ length: EVIDENCE_PANES }, () => viewer("evidence"));
    const sources = h(".sources", {}, this.sources.map((source) => source.element), this.#noEvidence);
    const finding = h(".finding", {}, this.#working, this.form.element);
    const stage = h(".stage", {}, this.#notices(), finding, this.#coverage, h(".panes", {}, this.page.element, sources));
    this.element = h("main.desk", {}, this.list.element, stage);
    this.tools = this.#tools();
    addEventListener("keydown", (event) => this.#press(event), { signal: leaving });
    // Colleagues who share the server decide too.
    addEventListener("focus", () => session.refresh().then(() => this.#redraw(), () => {}), { signal: leaving });
  }

  start(finding) {
    this.page.open(0);
    this.choose(this.session.byId.get(finding) ?? this.list.firstOpen());
  }

  #tools() {
    const file = h("input", { type: "file", accept: ".xlsx", hidden: true, onchange: () => this.#import(file) });
    this.coverageButton = h("button", { "aria-pressed": false, onclick: () => this.#toggleCoverage() }, t("coverage"));
    const keys = h("button.quiet", { onclick: showKeys }, t("keys"));
    return [keys, this.coverageButton, h("button", { onclick: () => file.click() }, t("import")), file];
  }

  #notices() {
    const { since, warnings } = this.session.overview;
    const changes = () => showChanges(since, (id) => this.choose(this.session.byId.get(id)));
    return [
      warnings.length > 0 && h("p.notice.warning", { title: warnings.join("\n") }, warnings.join(" · ")),
      since && h("p.notice", {}, since.summary, h("button.link", { onclick: changes }, t("changes"))),
    ];
  }

  choose(line, move = true) {
    this.list.select(line);
    this.#shown = this.#show(line, move);
  }

  async #show(line, move) {
    const detail = line ? await this.session.detail(line.id) : null;
    if (line !== this.list.selected || this.leaving.aborted) return;
    this.#detail = detail;
    this.#cycled = -1;
    this.form.element.hidden = !detail;
    fill(this.#working, detail ? working(detail, (figures) => this.#showEvidence(figures)) : h("p.empty", {}, t("none-listed")));
    this.#working.scrollTop = 0;
    this.#showEvidence(detail?.check.evidence ?? []);
    if (!detail) return;
    const { review, draft } = this.session;
    history.replaceState(null, "", `#/${review.id}/${draft.number}/${encodeURIComponent(line.id)}`);
    this.form.open(detail, this.session.position(line.id), line.id === this.session.tableAt(line.key));
    if (move) this.page.show([detail.check.subject], briefly(detail.check.subject));
  }

  /** Each page or table of the evidence gets a pane of its own. */
  #showEvidence(figures) {
    this.#evidence = new Set([...figures, ...(this.#detail?.check.evidence ?? [])].map(named));
    const groups = new Map();
    for (const figure of figures) {
      const paged = this.session.overview.documents[figure.document].pages.length > 0;
      const name = `${figure.document} ${paged ? figure.part : figure.block}`;
      groups.set(name, [...(groups.get(name) ?? []), figure]);
    }
    const shown = [...groups.values()];
    this.#noEvidence.hidden = shown.length > 0 || !this.#detail;
    this.sources.forEach((source, at) => (source.element.hidden = !shown[at]));
    this.sources.forEach((source, at) => shown[at] && source.show(shown[at], shown[at][0].locator));
    this.page.paint();
  }

  #look(document, key) {
    const name = named({ document, key });
    const chosen = this.#detail && named(this.#detail.check.subject) === name;
    const role = chosen ? "subject" : this.#evidence.has(name) ? "evidence" : "";
    if (document) return role;
    const line = this.session.lineAt(key);
    return `${shade(this.session, line, line?.id ?? this.session.tableAt(key))} ${role}`;
  }

  #pick(document, key) {
    const line = document === 0 && this.session.lineAt(key);
    if (line) this.choose(line, !this.page.element.matches(":hover"));
    else toast(t("no-finding-here"));
  }

  #redraw() {
    this.list.refresh();
    for (const viewer of [this.page, ...this.sources]) viewer.paint();
    if (this.#detail) this.form.showPosition(this.session.position(this.#detail.id));
    if (this.element.matches(".coverage")) drawCoverage(this.#coverage, this.session, (line) => this.choose(line));
  }

  /** One change at a time, and only to the finding that is on the screen. */
  async #save(change) {
    if (this.#saving) return;
    this.#saving = true;
    try {
      await this.#shown.catch(() => {});
      await change();
    } finally {
      this.#saving = false;
      this.#redraw();
    }
  }

  #decide(outcome) {
    return this.#save(async () => {
      const line = this.list.selected;
      if (!line || this.#detail?.id !== line.id) return;
      const choice = this.form.choice(outcome);
      const who = await reviewer();
      if (!who) return;
      const { count } = await this.session.decide({ ...choice, finding: line.id, who });
      this.#offerUndo(t(count > 1 ? "saved-table" : "saved", { outcome: t(outcome), figure: line.text, count }));
      const next = line === this.list.selected && this.list.nextOpen();
      if (next) this.choose(next);
    });
  }

  #withdraw(number) {
    return this.#save(async () => {
      await this.session.withdraw(number, this.#detail.id);
      this.#offerUndo(t("withdrawn"));
    });
  }

  #offerUndo(text) {
    toast(text, { label: t("undo"), action: () => this.#undo() });
  }

  #undo() {
    return this.#save(async () => {
      const undone = await this.session.undo();
      toast(t(undone ? "undone" : "nothing-to-undo"));
      if (undone?.finding) this.choose(this.session.byId.get(undone.finding));
    });
  }

  #import(input) {
    const [file] = input.files;
    input.value = "";
    return this.#save(async () => {
      const who = await reviewer();
      if (!who) return;
      toast(t("importing"));
      const imported = await this.session.importWorkpaper(file, who);
      this.#offerUndo(t("imported", imported));
      showImport(imported);
    });
  }

  #toggleCoverage() {
    this.coverageButton.setAttribute("aria-pressed", this.element.classList.toggle("coverage"));
    this.#redraw();
  }

  #press(event) {
    if (document.querySelector("dialog[open]") || event.isComposing) return;
    if (event.target.matches("input, select")) return event.key === "Escape" && event.target.blur();
    const key = event.key.toLowerCase();
    const action = event.ctrlKey || event.metaKey || event.altKey ? key === "z" && this.#keys().u : this.#keys()[key];
    if (!action) return;
    event.preventDefault();
    // A key that is held down steps through findings, but must never decide one after another.
    if (!event.repeat || /^(j|k|arrow.*)$/.test(key)) action();
  }

  #keys() {
    const step = (by) => () => this.list.neighbour(by) && this.choose(this.list.neighbour(by));
    const tab = (by) => () => this.list.showVerdict(VERDICTS.at((VERDICTS.indexOf(this.list.verdict) + by) % VERDICTS.length));
    const zoom = (by) => () => [this.page, ...this.sources].forEach((viewer) => viewer.zoom(by));
    const onceShown = (act) => () => this.#shown.then(act);
    const edit = (field) => onceShown(() => (field.focus(), field.select()));
    return {
      j: step(1), arrowdown: step(1), k: step(-1), arrowup: step(-1), arrowleft: tab(-1), arrowright: tab(1),
      ...Object.fromEntries(OUTCOMES.map((outcome, at) => [at + 1, () => this.#decide(outcome)])),
      1: edit(this.form.correction),
      n: edit(this.form.note),
      t: onceShown(() => this.form.wholeTable.click()),
      u: () => this.#undo(),
      e: () => this.#nextEvidence(),
      c: () => this.#toggleCoverage(),
      "+": zoom(1.2), "=": zoom(1.2), "-": zoom(1 / 1.2),
      "?": showKeys,
    };
  }

  #nextEvidence() {
    const figures = this.#detail ? [...this.#detail.check.evidence, ...this.#detail.also] : [];
    if (figures.length) this.#showEvidence([figures[++this.#cycled % figures.length]]);
  }
}
