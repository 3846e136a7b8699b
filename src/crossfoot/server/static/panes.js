// The chosen figure on its page, beside its evidence on theirs.

import { shade } from "./coverage.js";
import { h } from "./dom.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";
import { briefly } from "./working.js";

const EVIDENCE_PANES = 3;
const named = (figure) => `${figure.document} ${figure.key}`;

export class Panes {
  #subject = "";
  #evidence = new Set();
  #noEvidence = h("p.empty", { hidden: true }, t("no-evidence"));

  /** `pick(figure, onItsPage)` is called with the document and key of a figure that is clicked. */
  constructor(session, pick) {
    const viewer = (kind) =>
      new Viewer(session, kind, (...at) => this.#look(...at), (document, key) => pick({ document, key }, kind === "subject"));
    Object.assign(this, { session, page: viewer("subject") });
    this.sources = Array.from({ length: EVIDENCE_PANES }, () => viewer("evidence"));
    this.viewers = [this.page, ...this.sources];
    const sources = h(".sources", {}, this.sources.map((source) => source.element), this.#noEvidence);
    this.element = h(".panes", {}, this.page.element, sources);
  }

  showSubject(figure, move) {
    this.#subject = figure ? named(figure) : "";
    if (figure && move) this.page.show([figure], briefly(figure));
  }

  /** Each page or table of the figures gets a pane of its own. Those `marked` are outlined too, wherever they are. */
  showEvidence(figures, marked = [], kind = "evidence") {
    const groups = new Map();
    for (const figure of figures) {
      const paged = this.session.overview.documents[figure.document].pages.length > 0;
      const name = `${figure.document} ${paged ? figure.part : figure.block}`;
      groups.set(name, [...(groups.get(name) ?? []), figure]);
    }
    const shown = [...groups.values()];
    this.#noEvidence.hidden = shown.length > 0 || !this.#subject;
    this.sources.forEach((source, at) => (source.element.hidden = !shown[at]));
    this.sources.forEach((source, at) => shown[at] && source.show(shown[at], shown[at][0].locator, kind));
    this.mark([...figures, ...marked]);
  }

  /** Gives the whole right side to one document, in which to look for evidence. */
  browse(document) {
    this.#noEvidence.hidden = true;
    this.sources.forEach((source, at) => (source.element.hidden = at > 0));
    this.sources[0].browse(document);
  }

  mark(figures) {
    this.#evidence = new Set(figures.map(named));
    this.paint();
  }

  paint() {
    for (const viewer of this.viewers) viewer.paint();
  }

  zoom(by) {
    for (const viewer of this.viewers) viewer.zoom(by);
  }

  #look(document, key) {
    const name = named({ document, key });
    const role = name === this.#subject ? "subject" : this.#evidence.has(name) ? "evidence" : "";
    const line = document === 0 && this.session.byKey.get(key);
    return line ? `${shade(this.session, line)} ${role}` : role;
  }
}
