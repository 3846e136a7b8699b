// The findings, with their filters. Only the rows in view exist, since a filing can have twenty thousand.

import { fill, h } from "./dom.js";
import { viewOf } from "./memory.js";
import { VERDICTS, count, t } from "./words.js";

const HEIGHTS = { line: 68, heading: 28 }; // pixels, as in review.css
const MARGIN = 300; // pixels beyond the view that are drawn too
const STATES = ["undecided", "mistake", "not-mistake", "queried", "checked", "disputed", "reopened"];

export class FindingList {
  lines = [];
  selected = null;
  #items = []; // the headings and rows, each with its distance from the top
  #requests = new Map(); // the listed lines of each request
  #tabs = h(".tabs", { role: "tablist" });
  #rows = h(".rows");
  #scroller = h(".scroller", { role: "listbox", "aria-label": t("findings"), onscroll: () => this.#draw() }, this.#rows);
  #tally = h(".tally");

  /** `choose` is called with the line that the reviewer picks, or with undefined when the list is empty. */
  constructor(session, choose) {
    const { rules, supports, sections, since, findings } = session.overview;
    const view = viewOf(session);
    Object.assign(this, { session, choose, view });
    this.verdict = view.verdict ?? VERDICTS.find((verdict) => findings.some((line) => line.verdict === verdict)) ?? VERDICTS[0];
    const needs = Object.entries(supports).map(([support, title]) => [`needs ${support}`, t("needs", { support: title })]);
    const indented = sections.map((section, at) => [at, "\u2003".repeat(section.depth) + section.title]);
    const states = STATES.map((state) => [state, t(state)]);
    this.filters = {
      section: this.#filter("all-sections", indented, view.section),
      rule: this.#filter("all-rules", [...Object.entries(rules), ...needs], view.rule),
      state: this.#filter("all-states", since ? [["new", t("new-since")], ...states] : states, view.state),
    };
    this.element = h("aside", {}, this.#tabs, h(".filters", {}, Object.values(this.filters)), this.#scroller, this.#tally);
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
    this.apply();
  }

  #filter(all, options, kept) {
    const onchange = (event) => {
      event.target.blur(); // so that the keys step through findings again
      if (event.target.value.startsWith("needs ")) this.verdict = "unchecked";
      this.#restart();
    };
    const choices = [["", t(all)], ...options].map(([value, label]) => h("option", { value, selected: `${value}` === kept }, label));
    return h("select", { onchange, "aria-label": t(all) }, choices);
  }

  #support(line) {
    return this.session.overview.requests[line.request]?.support;
  }

  #passing() {
    const [section, rule, state] = Object.values(this.filters).map((filter) => filter.value);
    const range = this.session.overview.sections[section];
    const inState = (line) => {
      if (state === "new") return line.change === "new";
      return state === "undecided" ? this.session.isOpen(line) : this.session.state(line.id) === state;
    };
    return this.session.overview.findings.filter(
      (line) =>
        (!range || (line.part && line.block >= range.start && line.block < range.stop)) &&
        (!rule || rule === line.rule || rule === `needs ${this.#support(line)}`) &&
        (!state || inState(line)),
    );
  }

  /** Lists the lines that pass the filters now. */
  apply() {
    const filters = Object.entries(this.filters).map(([name, filter]) => [name, filter.value]);
    this.view.keep({ verdict: this.verdict, ...Object.fromEntries(filters) });
    this.lines = this.#passing().filter((line) => line.verdict === this.verdict);
    this.#requests = new Map();
    for (const line of this.lines.filter((line) => line.request)) {
      if (!this.#requests.has(line.request)) this.#requests.set(line.request, []);
      this.#requests.get(line.request).push(line);
    }
    this.#arrange();
    this.refresh();
  }

  /** Unchecked figures stand under the support that they need, with one row for each request but the chosen one. */
  #arrange() {
    let [top, support] = [0, undefined];
    const place = (kind, item) => {
      this.#items.push({ top, ...item });
      top += HEIGHTS[kind];
    };
    this.#items = [];
    for (const line of this.lines) {
      const needed = this.session.overview.supports[this.#support(line)];
      if (needed && needed !== support) place("heading", { heading: (support = needed) });
      const all = this.#requests.get(line.request) ?? [line];
      if (line.request === this.selected?.request || all.length === 1) place("line", { line, nested: all.length > 1 });
      else if (line === all[0]) place("line", { line, all });
    }
    this.#rows.style.height = `${top}px`;
  }

  #restart() {
    this.apply();
    this.choose(this.lines.includes(this.selected) ? this.selected : this.firstOpen());
  }

  showVerdict(verdict) {
    this.verdict = verdict;
    this.#restart();
  }

  firstOpen(lines = this.lines) {
    return lines.find((line) => this.session.isOpen(line)) ?? lines[0];
  }

  /** The line after the chosen one, or with -1 before it. `leap` passes over the rest of its request. */
  neighbour(step, leap) {
    const own = (leap && this.#requests.get(this.selected?.request)) || [this.selected];
    const line = this.lines[this.lines.indexOf(own.at(step > 0 ? -1 : 0)) + step];
    return (leap && this.#requests.get(line?.request)?.[0]) || line;
  }

  /** The next line that still needs a decision, apart from those that are about to get one. */
  nextOpen(isCovered) {
    const later = this.lines.slice(this.lines.indexOf(this.selected) + 1);
    return later.find((line) => this.session.isOpen(line) && !isCovered(line));
  }

  /** Changes the tab, and clears the filters, if the line is not listed. */
  select(line) {
    const view = this.#scroller;
    const topOf = (found) => this.#items.find((item) => item.line === found || item.all?.includes(found))?.top;
    const wasAt = topOf(line) - view.scrollTop;
    this.selected = line;
    if (line && !this.lines.includes(line)) {
      this.verdict = line.verdict;
      if (!this.#passing().includes(line)) Object.values(this.filters).forEach((filter) => (filter.value = ""));
      this.apply();
    }
    this.#arrange();
    // The row stays under the pointer when a request above it folds up.
    const top = topOf(line) ?? 0;
    const wanted = Number.isNaN(wasAt) ? view.scrollTop : top - wasAt;
    view.scrollTop = Math.max(Math.min(wanted, top - HEIGHTS.line), top + 2 * HEIGHTS.line - view.clientHeight);
    this.#draw();
  }

  /** After a decision. The counts follow it, but a line that no longer passes stays, so the reviewer keeps their place. */
  refresh() {
    const passing = this.#passing();
    const tab = (verdict) => {
      const properties = { role: "tab", "aria-selected": verdict === this.verdict, onclick: () => this.showVerdict(verdict) };
      const total = passing.filter((line) => line.verdict === verdict).length;
      return h(`button.${verdict}`, properties, h("b", {}, count(total)), t(`title-${verdict}`));
    };
    fill(this.#tabs, VERDICTS.map(tab));
    const [done, total] = [this.lines.filter((line) => !this.session.isOpen(line)).length, this.lines.length];
    fill(this.#tally, h("progress", { max: total || 1, value: done }), t("tally", { done, total }));
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#scroller;
    const shown = this.#items.filter(({ top }) => top > scrollTop - MARGIN && top < scrollTop + clientHeight + MARGIN);
    const element = (item) => (item.heading ? h("h3.support", {}, item.heading) : item.all ? this.#folded(item.all) : this.#row(item));
    this.#rows.style.paddingTop = `${shown[0]?.top ?? 0}px`;
    fill(this.#rows, shown.map(element), !this.lines.length && h("p.empty", {}, t("none-listed")));
  }

  #row({ line, nested }) {
    const state = this.session.state(line.id);
    const tags = [
      line.change === "new" && h("span.tag.new", {}, t("new")),
      state !== "open" && h(`span.tag.${state}`, {}, t(state)),
      this.session.unsaved.get(line.id) && !this.session.pending && h("span.tag.queried", {}, t("unsaved")),
    ];
    return this.#frame(line, nested ? ".nested" : "", line.text, tags, line.about);
  }

  /** One row for all the figures of a table, or all the repeats of a fact. */
  #folded(lines) {
    const [{ request, text, about }] = lines;
    const { table } = this.session.overview.requests[request];
    const left = lines.filter((line) => this.session.isOpen(line)).length;
    const states = new Set(lines.map((line) => this.session.state(line.id)));
    const [state] = states;
    const progress = states.size === 1 ? h(`span.tag.${state}`, {}, t(state)) : h("span.tag", {}, t("left", { count: left }));
    const tags = [!table && h("span.tag", {}, t("repeated", { count: lines.length })), left < lines.length && progress];
    const title = table ? t("table-figures", { count: lines.length }) : text;
    return this.#frame(this.firstOpen(lines), ".folded", title, tags, table || about);
  }

  #frame(line, kind, title, tags, about) {
    const isSlide = this.session.overview.documents[0].format === "slides";
    return h(
      `.row.${line.verdict}${kind}`,
      { role: "option", "aria-selected": line === this.selected, onclick: () => this.choose(line) },
      h(
        ".top", {},
        line.request && h("span.number", { title: t("request-number") }, `${line.request}`),
        h("b", {}, title), tags,
        h("small", {}, line.page ? t(isSlide ? "slide" : "page", line) : ""),
      ),
      h("p", {}, about),
    );
  }
}
