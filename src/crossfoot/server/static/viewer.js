// A document as printed, or as text and tables. Only the pages near the view are fetched.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";

const KEPT_PICTURES = 16;
const SETTLE = 90; // milliseconds that a page must stay near the view, so that a fast scroll fetches nothing
const LINE = 22; // pixels

export class Viewer {
  #document = null;
  #parts = [];
  #zoom = 1;
  #turn = 0;
  #pictured = new Set();
  #tag = h("span");
  #label = h("span.label");
  #sheets = h(".sheets");
  #scroller = h(".scroller", { onscroll: () => this.#showPage() }, this.#sheets);
  #page = h("input", { type: "number", min: 1, "aria-label": t("go-to-page"), onchange: () => this.#goToPage() });
  #pager = h("span.pager");
  #near = new IntersectionObserver((entries) => this.#watch(entries), { root: this.#scroller, rootMargin: "70% 0px" });

  /** `look(document, key)` gives a figure's classes, and `pick(document, key)` is called when it is clicked. */
  constructor(session, kind, look, pick) {
    Object.assign(this, { session, look, kind });
    const zoom = (label, title, by) => h("button.quiet", { title: t(title), onclick: () => this.zoom(by) }, label);
    const bar = h(".bar", {}, this.#tag, this.#label, this.#pager);
    bar.append(zoom("−", "zoom-out", 1 / 1.2), zoom("+", "zoom-in", 1.2));
    this.element = h(`section.viewer.${kind}-pane`, {}, bar, this.#scroller);
    this.#sheets.onclick = (event) => event.target.dataset.key && pick(this.#document, event.target.dataset.key);
  }

  open(document) {
    if (document === this.#document) return;
    const { pages, parts, unread_pages } = this.session.overview.documents[document];
    this.#document = document;
    this.#near.disconnect();
    this.#pictured.clear();
    this.#parts = (pages.length ? pages : parts).map((size, index) => {
      const part = h(pages.length ? ".page" : ".text", { "data-part": index + 1 });
      if (pages.length) part.style.aspectRatio = size.join("/");
      else part.style.minHeight = `${size * LINE}px`;
      if (unread_pages.includes(index + 1)) part.append(h("p.unread", {}, t("unread", { pages: index + 1 })));
      this.#near.observe(part);
      return part;
    });
    fill(this.#sheets, this.#parts).classList.toggle("flowing", !pages.length);
    fill(this.#pager, pages.length > 0 && [this.#page, ` / ${pages.length}`]);
    this.#page.value = 1;
    this.#scroller.scrollTop = 0;
    this.#name(this.kind, "");
  }

  /** Bring figures of one page or table into view: all of them if they fit, or else the first. */
  async show(figures, label, kind = this.kind) {
    const turn = ++this.#turn;
    const [first] = figures;
    this.open(first.document);
    this.#name(kind, label);
    const part = this.#parts[first.part - 1];
    // Text changes height as it loads, so its neighbours load first and the figure then stays where it is put.
    const around = part.matches(".page") ? [part] : this.#parts.slice(Math.max(0, first.part - 2), first.part + 1);
    await Promise.all(around.map((each) => this.#load(each)));
    if (turn !== this.#turn) return;
    this.paint();
    const marks = figures.map((figure) => part.querySelector(`[data-key="${figure.key}"]`)).filter(Boolean);
    // A picture in a document that is shown as text has no mark, so the paragraph before it is shown.
    const paragraph = part.matches(".text") && part.children[first.block % this.session.overview.part_blocks];
    this.#centre(marks.length ? marks : [paragraph || part]);
  }

  /** Shows a document where it was left, for the reviewer to look through. */
  browse(document) {
    this.#turn += 1;
    this.open(document);
    this.#name(this.kind, this.session.overview.documents[document].name);
  }

  #name(kind, label) {
    Object.assign(this.#tag, { className: `tag ${kind}`, textContent: t(`pane-${kind}`) });
    Object.assign(this.#label, { textContent: label, title: label });
  }

  paint(within = this.#sheets) {
    for (const mark of within.querySelectorAll("mark")) mark.className = this.look(this.#document, mark.dataset.key);
  }

  zoom(by) {
    const view = this.#scroller;
    const middle = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    this.#zoom = Math.min(3, Math.max(0.6, this.#zoom * by));
    this.#sheets.style.setProperty("--zoom", this.#zoom);
    view.scrollTo((view.scrollWidth - view.clientWidth) / 2, middle * view.scrollHeight - view.clientHeight / 2);
    // Drawing a page moves it to the end of the set, so a loop over the set itself would never end.
    for (const part of [...this.#pictured]) if (part.timer) this.#picture(part);
  }

  #centre(marks) {
    const view = this.#scroller.getBoundingClientRect();
    const boxes = marks.map((mark) => mark.getBoundingClientRect());
    let [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
    if (bottom - top > view.height - 20) ({ top, bottom } = boxes[0]);
    marks[0].scrollIntoView({ block: "nearest", inline: "nearest" });
    const moved = marks[0].getBoundingClientRect().top - boxes[0].top;
    this.#scroller.scrollTop += (top + bottom) / 2 + moved - (view.top + view.height / 2);
  }

  #watch(entries) {
    for (const { target, isIntersecting } of entries) {
      clearTimeout(target.timer);
      target.timer = isIntersecting && setTimeout(() => this.#load(target), SETTLE);
    }
  }

  #load(part) {
    if (!part.isConnected) return null;
    if (part.matches(".page")) this.#picture(part);
    part.loading ??= get(`${this.session.path}/documents/${this.#document}/parts/${part.dataset.part}`).then(
      ({ marks, blocks }) => {
        part.append(...marks.flatMap(overlay), ...blocks.map(block));
        part.style.minHeight = "";
        this.paint(part);
      },
      (fault) => {
        part.loading = null;
        throw fault;
      },
    );
    return part.loading;
  }

  #picture(part) {
    const width = Math.min(3200, Math.ceil((part.clientWidth * Math.max(1.5, devicePixelRatio)) / 300) * 300 || 900);
    part.picture ??= part.insertBefore(h("img", { alt: t("page", { page: part.dataset.part }) }), part.firstChild);
    if (!(part.picture.pixels >= width)) {
      const src = `/api${this.session.path}/documents/${this.#document}/pages/${part.dataset.part}?width=${width}`;
      Object.assign(part.picture, { src, pixels: width, onerror: (event) => (event.target.pixels = 0) });
    }
    this.#pictured.delete(part);
    this.#pictured.add(part);
    if (this.#pictured.size > KEPT_PICTURES) {
      const [oldest] = this.#pictured;
      this.#pictured.delete(oldest);
      oldest.picture.remove();
      oldest.picture = null;
    }
  }

  #showPage() {
    const middle = this.#scroller.scrollTop + this.#scroller.clientHeight / 2;
    if (document.activeElement !== this.#page) this.#page.value = this.#parts.findLastIndex((part) => part.offsetTop <= middle) + 1;
  }

  #goToPage() {
    this.#page.blur();
    this.#parts[Math.min(this.#parts.length, Math.max(1, Math.trunc(this.#page.value))) - 1].scrollIntoView();
  }
}

function overlay({ key, areas }) {
  return areas.map((area) => {
    const [left, top, width, height] = area.map((fraction) => `${fraction * 100}%`);
    const mark = h("mark", { "data-key": key });
    Object.assign(mark.style, { left, top, width, height });
    return mark;
  });
}

const words = (pieces) => pieces.map(({ text, mark }) => (mark ? h("mark", { "data-key": mark }, text) : text));

function block({ level, pieces, rows }) {
  if (!rows.length) return h(level === null ? "p" : level <= 2 ? "h3" : "h4", {}, words(pieces));
  const cell = ({ pieces, rows, columns, figure, bold }) =>
    h(`td.${figure ? "figure" : ""}.${bold ? "bold" : ""}`, { rowSpan: rows, colSpan: columns }, words(pieces));
  return h(".table", {}, h("table", {}, rows.map((row) => h("tr", {}, row.map(cell)))));
}
