// The form on which a finding is decided, and the decisions that it already has.

import { fill, h, isComposing, link } from "./dom.js";
import { knownName } from "./header.js";
import { moment, t } from "./words.js";

export const OUTCOMES = ["mistake", "not-mistake", "queried", "checked"];

/** One decision on one line, followed by any buttons. */
export function decisionLine({ outcome, who, when, note, correction }, ...buttons) {
  const signature = h("small", {}, when ? `${who} · ${moment(when)}` : who);
  const said = h("span.said", {}, correction && h("b", {}, `→ ${correction} `), note && `${note} `, signature);
  return h("p.entry", {}, h(`span.tag.${outcome}`, {}, t(outcome)), said, buttons);
}

export class DecisionForm {
  #line;
  #mine;
  #filled = {}; // what the fields were given, and the numbers of the decisions that were on show then
  #history = h(".history");
  #waiting = h("p.alert.queried", { hidden: true }, t("unsaved-why"));
  correction = h("input", { maxLength: 200, placeholder: t("correction-hint"), "aria-label": t("correction") });
  note = h("input", { maxLength: 4000, placeholder: t("note-hint"), "aria-label": t("note") });
  wholeTable = h("input", { type: "checkbox", onchange: () => this.wholeTable.blur() });

  /** `decide(outcome)` and `withdraw(number, fromAll)` do the saving. */
  constructor(session, decide, withdraw) {
    Object.assign(this, { session, decide, withdraw });
    const onclick = (outcome) => (event) => {
      event.currentTarget.blur();
      // The second click of a double click would fall on the next finding, which the reviewer has not seen.
      if (event.detail <= 1) decide(outcome);
    };
    this.buttons = OUTCOMES.map((outcome, at) =>
      h(`button.${outcome}`, { onclick: onclick(outcome) }, h("kbd", {}, String(at + 1)), t(outcome)),
    );
    this.element = h(
      ".deciding", { hidden: true },
      h(".outcomes", {}, this.buttons),
      h(
        ".fields", { oninput: (event) => event.target !== this.wholeTable && this.#keepTyped() },
        h("label", {}, t("correction"), this.correction),
        h("label.whole", { title: t("whole-table-why") }, this.wholeTable, t("whole-table")),
        h("label.wide", {}, t("note"), this.note),
      ),
      this.#waiting,
      this.#history,
    );
    this.correction.onkeydown = (event) => this.#enter(event, "mistake");
    this.note.onkeydown = (event) => this.#enter(event, this.#mine?.outcome);
  }

  /** Enter saves a correction, or a note on one's own decision. A new note waits for a key from 1 to 4. */
  #enter(event, outcome) {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.target.blur();
    if (outcome) this.decide(outcome);
  }

  open(line) {
    this.#line = line;
    this.element.hidden = !line;
    Object.assign(this.wholeTable, { checked: false, disabled: !line?.in_table });
    this.refresh();
  }

  /** Shows the decisions as they now are. The fields follow them, unless the reviewer has typed there. */
  refresh() {
    if (!this.#line) return;
    const { current, lapsed, disputed } = this.session.position(this.#line.id);
    const mine = (this.#mine = current.findLast((decision) => decision.who === knownName()));
    // A correction that was left blank stays so: the suggestion is only for a figure not yet called a mistake.
    const suggested = mine?.outcome !== "mistake" && !mine?.correction;
    const correction = suggested ? (this.#line.expected ?? "") : mine.correction;
    this.#filled = { correction, note: mine?.note ?? "", seen: current.map(({ number }) => number) };
    const typed = this.session.unsaved.get(this.#line.id);
    for (const name of ["correction", "note"]) {
      const value = (typed ?? this.#filled)[name];
      if (this[name].value !== value) this[name].value = value;
    }
    this.#waiting.hidden = !typed || this.session.pending > 0;
    this.buttons.forEach((button, at) => button.setAttribute("aria-pressed", OUTCOMES[at] === mine?.outcome));
    const reopened = !current.length && lapsed.length > 0;
    fill(
      this.#history,
      disputed && h("p.alert.disputed", {}, t("disputed-why")),
      current.map((decision) => decisionLine(decision, this.#withdrawals(decision))),
      reopened && [h("p.alert.reopened", {}, t("reopened-why")), h(".lapsed", {}, lapsed.map((each) => decisionLine(each)))],
    );
  }

  #withdrawals({ number, together }) {
    const button = (key, fromAll) => link(t(key, { count: together }), () => this.withdraw(number, fromAll));
    return h("span.withdrawals", {}, button("withdraw", false), together > 1 && button("withdraw-all", true));
  }

  #keepTyped() {
    const { unsaved } = this.session;
    const [id, correction, note] = [this.#line.id, this.correction.value, this.note.value];
    const changed = correction !== this.#filled.correction || note !== this.#filled.note;
    if (changed) unsaved.set(id, { correction, note, seen: (unsaved.get(id) ?? this.#filled).seen });
    else unsaved.delete(id);
    this.#waiting.hidden = !changed;
  }

  choice(outcome) {
    const typed = this.session.unsaved.get(this.#line.id);
    // A suggestion that the reviewer did not touch is theirs only if they call the figure a mistake.
    const edited = this.correction.value !== this.#filled.correction;
    const saved = this.#mine?.correction && [this.#mine.outcome, "queried"].includes(outcome);
    const correction = outcome === "mistake" || edited || saved ? this.correction.value : "";
    const { seen } = typed ?? this.#filled;
    return { finding: this.#line.id, outcome, correction, note: this.note.value, whole_table: this.wholeTable.checked, seen };
  }
}
