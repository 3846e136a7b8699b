// Tie the chosen figure by hand: pick the figures that it rests on, see the arithmetic, and save.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";
import { TIE_KINDS, briefly } from "./working.js";

const named = ({ document, key }) => ({ document, key });
const isSame = (one, other) => one.document === other.document && one.key === other.key;
const about = (figure) => [briefly(figure), figure.quoted].filter(Boolean).join(" · ");
const chip = (figure, properties, ...more) =>
  h("button.chip", properties, h("b", {}, figure.text), h("span", {}, about(figure)), more);

export class TieForm {
  subject = null; // the figure that is being tied, while the form is open
  others = [];
  #turn = 0;
  #picked = h("dd");
  #trial = h("dd.trial");
  #kind = h("select", { "aria-label": t("tie-kind"), onchange: () => (this.#kind.blur(), this.#try()) });
  #save = h("button.primary", { onclick: () => this.save() }, t("tie-save"));
  #found = h(".found");
  #find = h("input", { type: "search", maxLength: 100, placeholder: t("tie-find-hint"), "aria-label": t("tie-find") });
  element = h(".tying", { hidden: true });

  /** `desk` has `browse(document)` and `reveal(figure)` to show things, `repaint()`, `stopTying()`, and `tie(request)` to save. */
  constructor(session, desk) {
    Object.assign(this, { session, desk });
    this.#find.oninput = () => this.#search();
  }

  open(subject, who) {
    Object.assign(this, { subject, who, others: [] });
    const documents = this.session.overview.documents.map(({ name }, value) => h("option", { value }, name));
    const onchange = ({ target }) => (target.blur(), this.desk.browse(Number(target.value)));
    const looking = documents.length > 1 && h("select", { onchange, "aria-label": t("tie-document") }, documents);
    fill(
      this.element,
      h(
        ".tie", {},
        h("h2", {}, t("tie-title", { figure: subject.text }), h("small", {}, t("tie-how"))),
        h("dl", {}, h("dt", {}, t("pane-evidence")), this.#picked, h("dt", {}, t("label-arithmetic")), this.#trial),
        h(".buttons", {}, this.#kind, h(".spacer"), h("button", { onclick: () => this.desk.stopTying() }, t("cancel")), this.#save),
      ),
      h(".finder", {}, h(".buttons", {}, this.#find, looking), this.#found),
    );
    this.element.hidden = false;
    this.#find.value = subject.text.match(/\d[\d,.]*/)?.[0] ?? "";
    this.#search();
    this.#try();
  }

  async #search() {
    const find = this.#find.value;
    const figures = await get(`${this.session.path}/figures`, { find });
    if (find !== this.#find.value || !this.subject) return;
    const onclick = (figure) => (event) => (event.currentTarget.blur(), this.desk.reveal(figure), this.toggle(figure));
    const others = figures.filter((figure) => !isSame(figure, this.subject));
    fill(this.#found, others.map((figure) => chip(figure, { title: `${figure.where}\n${figure.quoted}`, onclick: onclick(figure) })));
    if (find && !others.length) fill(this.#found, h("small", {}, t("tie-not-found")));
  }

  close() {
    Object.assign(this, { subject: null, others: [] });
    this.element.hidden = true;
  }

  /** Adds a figure, or takes it away again. */
  toggle(figure) {
    const isIt = (other) => isSame(other, figure);
    if (isIt(this.subject)) return;
    this.others = this.others.some(isIt) ? this.others.filter((other) => !isIt(other)) : [...this.others, named(figure)];
    this.#try();
  }

  #request() {
    return { figure: named(this.subject), kind: this.#kind.value, others: this.others, who: this.who };
  }

  async #try() {
    const turn = ++this.#turn;
    const kinds = this.others.length > 1 ? ["+", "-", "/"] : ["="];
    const chosen = this.#kind.value;
    fill(this.#kind, kinds.map((value) => h("option", { value, selected: value === chosen }, t(TIE_KINDS[value]))));
    this.#save.disabled = true;
    this.desk.repaint();
    if (!this.others.length) return [fill(this.#picked, h("small", {}, t("tie-none"))), fill(this.#trial)];
    const trial = await post(`${this.session.path}/trial-ties`, this.#request()).catch((fault) => fault);
    if (turn !== this.#turn || !this.subject) return;
    if (trial instanceof Error) {
      // A word or a date was clicked, which cannot be an operand.
      if (trial.status === 404) this.toggle(this.others.at(-1));
      throw trial;
    }
    const { others, check, hindrance } = trial;
    fill(this.#picked, others.map((figure) => chip(figure, { title: t("remove"), onclick: () => this.toggle(figure) }, "✕")));
    const verdict = check && h(`span.verdict.${check.verdict}`, {}, t(check.verdict));
    fill(this.#trial, verdict, check ? check.arithmetic || check.message : hindrance);
    this.#save.disabled = !check;
  }

  save() {
    if (this.#save.disabled) return;
    this.#save.disabled = true;
    return this.desk.tie(this.#request()).finally(() => (this.#save.disabled = false));
  }
}

export const notSameFact = (subject, others, who) => ({ figure: named(subject), kind: "≠", others: others.map(named), who });
