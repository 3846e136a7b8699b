// A draft under review: its findings, the decisions on them, and what this browser can undo.

import { get, post, remove } from "./api.js";
import { Unsaved } from "./memory.js";

const UNDECIDED = { outcome: null, disputed: false, current: [], lapsed: [] };
const OPEN = ["open", "reopened", "disputed"];

export class Session {
  #undoable = [];
  #ownActions = new Set();
  /** Resolves when every change that was asked for has been saved, or has failed. */
  settled = Promise.resolve();
  pending = 0;

  static async open(review, draft) {
    const path = `/reviews/${review.id}/drafts/${draft.number}`;
    const session = Object.assign(new Session(), { review, draft, path, unsaved: new Unsaved(review, draft) });
    await session.load();
    return session;
  }

  async load() {
    [this.overview] = await Promise.all([get(this.path), this.refresh()]);
    const lines = this.overview.findings;
    this.byId = new Map(lines.map((line) => [line.id, line]));
    this.byKey = new Map(lines.filter((line) => line.part).map((line) => [line.key, line]).reverse());
  }

  async refresh() {
    [this.positions, this.unplaced] = await Promise.all([get(`${this.path}/decisions`), get(`${this.path}/unplaced`)]);
  }

  /** Runs changes one after another, in the order in which they were asked for. */
  inTurn(change) {
    this.pending += 1;
    const done = this.settled.then(change).finally(() => (this.pending -= 1));
    this.settled = done.catch(() => {});
    return done;
  }

  position(id) {
    return this.positions[id] ?? UNDECIDED;
  }

  /** An outcome, or "disputed", "reopened" or "open". */
  state(id) {
    const { outcome, disputed, lapsed } = this.position(id);
    return outcome ?? (disputed ? "disputed" : lapsed.length ? "reopened" : "open");
  }

  isOpen(line) {
    return OPEN.includes(this.state(line.id));
  }

  detail(id) {
    return get(`${this.path}/findings/${encodeURIComponent(id)}`);
  }

  decide(choice) {
    // What this tab has saved since the form was filled in is no news to the reviewer.
    const own = this.position(choice.finding).current.filter(({ action }) => this.#ownActions.has(action));
    const seen = [...choice.seen, ...own.map(({ number }) => number)];
    return this.#act(post(`${this.path}/decisions`, { ...choice, seen }), { finding: choice.finding });
  }

  withdraw(decision, finding, fromAll) {
    const path = fromAll ? `${this.path}/decisions/${decision}/all` : `/reviews/${this.review.id}/decisions/${decision}`;
    return this.#act(remove(path), { finding });
  }

  tie(request, finding) {
    return this.#act(post(`${this.path}/ties`, request), { finding, changesFindings: true });
  }

  withdrawTie(tie) {
    return this.#act(remove(`/reviews/${this.review.id}/ties/${tie}`), { changesFindings: true });
  }

  importWorkpaper(file, who) {
    const form = new FormData();
    form.append("workpaper", file);
    form.append("who", who);
    return this.#act(post(`${this.path}/workpapers`, form));
  }

  /** Resolves to what was undone, if anything was. */
  async undo() {
    const last = this.#undoable.at(-1);
    if (!last) return null;
    await remove(`/reviews/${this.review.id}/actions/${last.action}`);
    this.#undoable.pop();
    await (last.changesFindings ? this.load() : this.refresh());
    return last;
  }

  /** Waits for a request that changes the review, and remembers how to undo it. */
  async #act(request, about = {}) {
    const done = await request;
    this.#ownActions.add(done.action);
    if (done.count) this.#undoable.push({ action: done.action, ...about });
    await (about.changesFindings ? this.load() : this.refresh());
    return done;
  }
}
