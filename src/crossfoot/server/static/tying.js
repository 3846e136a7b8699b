// Tie the chosen figure by hand: pick the figures that it rests on, see the arithmetic, and save.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";
import { TIE_KINDS, briefly } from "./working.js";

const named = ({ document, key }) => ({ document, key });

export class TieForm {
  subject = null; // the figure that is being tied, while the form is open
  others = [];
  #turn = 0;
  #picked = h("dd");
  #trial = h("dd.trial");
  #kind = h("select", { "aria-label": t("tie-kind"), onchange: () => (this.#kind.blur(), this.#try()) });
  #save = h("button.primary", { onclick: () => this.save() }, t("tie-save"));
  element = h(".tying", { hidden: true });

  /** `desk` has `browse(document)` to show a document, `repaint()`, `stopTying()`, and `tie(request)` to save. */
  constructor(session, desk) {
    Object.assign(this, { session, desk });
  }

  open(subject, who) {
    Object.assign(this, { subject, who, others: [] });
    const documents = this.session.overview.documents.map(({ name }, value) => h("option", { value }, name));
    const onchange = ({ target }) => (target.blur(), this.desk.browse(Number(target.value)));
    fill(
      this.element,
      h("h2", {}, t("tie-title", { figure: subject.text }), h("small", {}, t("tie-how"))),
      h(
        "dl", {},
        documents.length > 1 && [h("dt", {}, t("tie-document")), h("dd", {}, h("select", { onchange, "aria-label": t("tie-document") }, documents))],
        h("dt", {}, t("pane-evidence")), this.#picked,
        h("dt", {}, t("label-arithmetic")), this.#trial,
      ),
      h(".buttons", {}, this.#kind, h(".spacer"), h("button", { onclick: () => this.desk.stopTying() }, t("cancel")), this.#save),
    );
    this.element.hidden = false;
    this.#try();
  }

  close() {
    Object.assign(this, { subject: null, others: [] });
    this.element.hidden = true;
  }

  /** Adds a figure, or takes it away again. */
  toggle(figure) {
    const isIt = (other) => other.document === figure.document && other.key === figure.key;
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
    const chip = (figure) => h("button.chip", { title: t("remove"), onclick: () => this.toggle(figure) }, h("b", {}, figure.text), h("span", {}, briefly(figure)), "✕");
    fill(this.#picked, others.map(chip));
    fill(this.#trial, check ? [h(`span.verdict.${check.verdict}`, {}, t(check.verdict)), check.arithmetic || check.message] : hindrance);
    this.#save.disabled = !check;
  }

  save() {
    if (this.#save.disabled) return;
    this.#save.disabled = true;
    return this.desk.tie(this.#request()).finally(() => (this.#save.disabled = false));
  }
}

export const notSameFact = (subject, others, who) => ({ figure: named(subject), kind: "≠", others: others.map(named), who });
