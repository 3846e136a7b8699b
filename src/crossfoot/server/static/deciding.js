// The form on which a finding is decided, and the decisions that it already has.

import { fill, h } from "./dom.js";
import { moment, t } from "./words.js";

export const OUTCOMES = ["mistake", "not-mistake", "queried", "checked"];

export class DecisionForm {
  #mine;
  #history = h(".history");
  correction = h("input", { maxLength: 200, placeholder: t("correction-hint"), "aria-label": t("correction") });
  note = h("input", { maxLength: 4000, placeholder: t("note-hint"), "aria-label": t("note") });
  wholeTable = h("input", { type: "checkbox", onchange: () => this.wholeTable.blur() });

  /** `decide(outcome)` and `withdraw(number)` do the saving. */
  constructor(decide, withdraw) {
    Object.assign(this, { decide, withdraw });
    this.buttons = OUTCOMES.map((outcome, at) =>
      h(`button.${outcome}`, { onclick: () => decide(outcome) }, h("kbd", {}, String(at + 1)), t(outcome)),
    );
    this.element = h(
      ".deciding", { hidden: true },
      h(".outcomes", {}, this.buttons),
      h(
        ".fields", {},
        h("label", {}, t("correction"), this.correction),
        h("label.whole", {}, this.wholeTable, t("whole-table")),
        h("label.wide", {}, t("note"), this.note),
      ),
      this.#history,
    );
    this.correction.onkeydown = (event) => this.#enter(event, "mistake");
    this.note.onkeydown = (event) => this.#enter(event, this.#mine?.outcome);
  }

  /** Enter saves a correction, or a note on one's own decision. A new note waits for a key from 1 to 4. */
  #enter(event, outcome) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.target.blur();
    if (outcome) this.decide(outcome);
  }

  open(detail, position, isTable) {
    this.showPosition(position);
    this.correction.value = this.#mine?.correction || detail.expected || "";
    this.note.value = this.#mine?.note ?? "";
    Object.assign(this.wholeTable, { checked: isTable, disabled: !detail.in_table || isTable });
  }

  showPosition({ current, lapsed, disputed }) {
    this.#mine = current.findLast((decision) => decision.who === localStorage.getItem("reviewer"));
    this.buttons.forEach((button, at) => button.setAttribute("aria-pressed", OUTCOMES[at] === this.#mine?.outcome));
    const reopened = !current.length && lapsed.length > 0;
    fill(
      this.#history,
      disputed && h("p.alert.disputed", {}, t("disputed-why")),
      current.map((decision) => this.#entry(decision, true)),
      reopened && [h("p.alert.reopened", {}, t("reopened-why")), lapsed.map((decision) => this.#entry(decision, false))],
    );
  }

  #entry({ number, outcome, who, when, note, correction }, current) {
    return h(
      `p.entry.${current ? "" : "lapsed"}`, {},
      h(`span.tag.${outcome}`, {}, t(outcome)),
      h("span.said", {}, correction && h("b", {}, `→ ${correction} `), note && `${note} `, h("small", {}, `${who} · ${moment(when)}`)),
      current && h("button.link", { onclick: () => this.withdraw(number) }, t("withdraw")),
    );
  }

  choice(outcome) {
    return { outcome, note: this.note.value, correction: this.correction.value, whole_table: this.wholeTable.checked };
  }
}
