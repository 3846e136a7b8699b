// The findings, with their filters. Only the rows in view exist, since a filing can have twenty thousand.

import { fill, h } from "./dom.js";
import { VERDICTS, count, t } from "./words.js";

const ROW = 68; // pixels, as in review.css
const OPEN = ["open", "reopened", "disputed"];
const STATES = ["undecided", "mistake", "not-mistake", "queried", "checked", "disputed", "reopened"];

export class FindingList {
  lines = [];
  selected = null;
  #tabs = h(".tabs", { role: "tablist" });
  #rows = h(".rows");
  #scroller = h(".scroller", { role: "listbox", "aria-label": t("findings"), onscroll: () => this.#draw() }, this.#rows);
  #tally = h(".tally");

  /** `choose` is called with the line that the reviewer picks, or with undefined when the list is empty. */
  constructor(session, choose) {
    const { rules, sections, since, findings } = session.overview;
    Object.assign(this, { session, choose });
    this.verdict = VERDICTS.find((verdict) => findings.some((line) => line.verdict === verdict)) ?? VERDICTS[0];
    const states = STATES.map((state) => [state, t(state)]);
    this.filters = {
      section: this.#filter("all-sections", sections.map((section, at) => [at, "\u2003".repeat(section.depth) + section.title])),
      rule: this.#filter("all-rules", Object.entries(rules)),
      state: this.#filter("all-states", since ? [["new", t("new-since")], ...states] : states),
    };
    this.element = h("aside", {}, this.#tabs, h(".filters", {}, Object.values(this.filters)), this.#scroller, this.#tally);
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
    this.#apply();
  }

  #filter(all, options) {
    const onchange = (event) => {
      event.target.blur(); // so that the keys step through findings again
      this.#restart();
    };
    const choices = [["", t(all)], ...options].map(([value, label]) => h("option", { value }, label));
    return h("select", { onchange, "aria-label": t(all) }, choices);
  }

  #passing() {
    const [section, rule, state] = Object.values(this.filters).map((filter) => filter.value);
    const range = this.session.overview.sections[section];
    const inState = (line) => {
      if (state === "new") return line.change === "new";
      return (state === "undecided" ? OPEN : [state]).includes(this.session.state(line.id));
    };
    return this.session.overview.findings.filter(
      (line) =>
        (!range || (line.block >= range.start && line.block < range.stop)) &&
        (!rule || line.rule === rule) &&
        (!state || inState(line)),
    );
  }

  #apply() {
    const passing = this.#passing();
    this.lines = passing.filter((line) => line.verdict === this.verdict);
    if (this.verdict === "unchecked") this.lines.sort((a, b) => a.block - b.block); // whole tables among the figures
    fill(this.#tabs, VERDICTS.map((verdict) => this.#tab(verdict, passing.filter((line) => line.verdict === verdict).length)));
    this.#rows.style.height = `${this.lines.length * ROW}px`;
    this.refresh();
  }

  #tab(verdict, total) {
    const properties = { role: "tab", "aria-selected": verdict === this.verdict, onclick: () => this.showVerdict(verdict) };
    return h(`button.${verdict}`, properties, h("b", {}, count(total)), t(`title-${verdict}`));
  }

  #restart() {
    this.#apply();
    this.choose(this.lines.includes(this.selected) ? this.selected : this.firstOpen());
  }

  showVerdict(verdict) {
    this.verdict = verdict;
    this.#restart();
  }

  firstOpen() {
    return this.lines.find((line) => OPEN.includes(this.session.state(line.id))) ?? this.lines[0];
  }

  neighbour(step) {
    return this.lines[this.lines.indexOf(this.selected) + step];
  }

  /** The next line that still needs a decision. */
  nextOpen() {
    const later = this.lines.slice(this.lines.indexOf(this.selected) + 1);
    return later.find((line) => OPEN.includes(this.session.state(line.id)));
  }

  /** Changes the tab, and clears the filters, if the line is not listed. */
  select(line) {
    this.selected = line;
    if (line && !this.lines.includes(line)) {
      this.verdict = line.verdict;
      if (!this.#passing().includes(line)) Object.values(this.filters).forEach((filter) => (filter.value = ""));
      this.#apply();
    }
    const top = this.lines.indexOf(line) * ROW;
    const view = this.#scroller;
    view.scrollTop = Math.max(Math.min(view.scrollTop, top - ROW), top + 2 * ROW - view.clientHeight);
    this.#draw();
  }

  /** After a decision. A line that no longer passes the filters stays until they change, so the reviewer keeps their place. */
  refresh() {
    const done = this.lines.filter((line) => !OPEN.includes(this.session.state(line.id))).length;
    const total = this.lines.length;
    fill(this.#tally, h("progress", { max: total || 1, value: done }), t("tally", { done, total }));
    this.#draw();
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#scroller.scrollTop / ROW) - 5);
    const shown = this.lines.slice(first, first + Math.ceil(this.#scroller.clientHeight / ROW) + 10);
    this.#rows.style.paddingTop = `${first * ROW}px`;
    fill(this.#rows, shown.map((line) => this.#row(line)), !this.lines.length && h("p.empty", {}, t("none-listed")));
  }

  #row(line) {
    const state = this.session.state(line.id);
    const paged = this.session.overview.documents[0].pages.length > 0 && line.part;
    return h(
      `.row.${line.verdict}`,
      { role: "option", "aria-selected": line === this.selected, onclick: () => this.choose(line) },
      h(
        ".top", {},
        h("b", {}, line.text),
        line.change === "new" && h("span.tag.new", {}, t("new")),
        state !== "open" && h(`span.tag.${state}`, {}, t(state)),
        h("small", {}, paged ? t("page", { page: line.part }) : ""),
      ),
      h("p", {}, line.about),
    );
  }
}
