// A draft under review: its findings, the decisions on them, and what this browser can undo.

import { get, post, remove } from "./api.js";

const UNDECIDED = { outcome: null, disputed: false, current: [], lapsed: [] };

export class Session {
  #undoable = [];

  static async open(review, draft) {
    const path = `/reviews/${review.id}/drafts/${draft.number}`;
    const [overview, positions] = await Promise.all([get(path), get(`${path}/decisions`)]);
    return Object.assign(new Session(), {
      review, draft, path, overview, positions,
      byId: new Map(overview.findings.map((line) => [line.id, line])),
      byKey: new Map(overview.findings.filter((line) => line.part).map((line) => [line.key, line]).reverse()),
    });
  }

  position(id) {
    return this.positions[id] ?? UNDECIDED;
  }

  /** An outcome, or "disputed", "reopened" or "open". */
  state(id) {
    const { outcome, disputed, lapsed } = this.position(id);
    return outcome ?? (disputed ? "disputed" : lapsed.length ? "reopened" : "open");
  }

  /** The finding on a figure, or if no rule reached its table, the table's. */
  lineAt(key) {
    return this.byKey.get(key) ?? this.byId.get(this.tableAt(key));
  }

  tableAt(key) {
    return key.includes(":") ? this.overview.tables[parseInt(key)] : undefined;
  }

  detail(id) {
    return get(`${this.path}/findings/${encodeURIComponent(id)}`);
  }

  decide(choice) {
    return this.#act(post(`${this.path}/decisions`, choice), choice.finding);
  }

  withdraw(decision, finding) {
    return this.#act(remove(`/reviews/${this.review.id}/decisions/${decision}`), finding);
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
    await this.refresh();
    return last;
  }

  async refresh() {
    this.positions = await get(`${this.path}/decisions`);
  }

  async #act(request, finding) {
    const done = await request;
    if (done.count) this.#undoable.push({ action: done.action, finding });
    await this.refresh();
    return done;
  }
}
