// Saves what the reviewer decides. The desk moves on at once and the saves follow in order, so no key has to wait.

import { showImport, showStale } from "./dialogs.js";
import { toast } from "./dom.js";
import { t } from "./words.js";

const STALE = 409;

export class Saver {
  #wentBack = false;

  /** `redraw()` shows the session as it now is, and `goBack(id)` chooses a finding again. */
  constructor(session, redraw, goBack) {
    Object.assign(this, { session, redraw, goBack });
  }

  decide(line, choice) {
    const { session } = this;
    const typed = session.unsaved.get(line.id);
    return this.run(async () => {
      try {
        const done = await session.decide(choice).catch((fault) => this.#settleStale(fault, line, choice));
        if (session.unsaved.get(line.id) === typed) session.unsaved.delete(line.id);
        if (done) this.offerUndo(saved(line, choice, done));
      } catch (fault) {
        // Of several that fail in a row, the reviewer is taken back to the first.
        if (!this.#wentBack) this.goBack(line.id);
        this.#wentBack = true;
        throw new Error(t("not-saved", { figure: line.text, cause: fault.message }));
      }
    });
  }

  /** The reviewer has another decision on this finding than the one that they saw, and chooses between the two. */
  async #settleStale(fault, line, choice) {
    if (fault.status !== STALE) throw fault;
    await this.session.refresh();
    const stored = this.session.position(line.id).current.filter((decision) => decision.who === choice.who);
    const answer = await showStale(line, stored, choice);
    if (!answer) throw fault;
    if (answer === "keep") return null;
    const again = { ...choice, seen: stored.map(({ number }) => number) };
    return this.session.decide(again).catch((next) => this.#settleStale(next, line, again));
  }

  withdraw(number, finding, fromAll) {
    return this.run(async () => {
      const { count } = await this.session.withdraw(number, finding, fromAll);
      this.offerUndo(t(count > 1 ? "withdrawn-all" : "withdrawn", { count }));
    });
  }

  tie(request, finding) {
    return this.run(async () => {
      await this.session.tie(request, finding);
      this.offerUndo(t(request.kind === "≠" ? "parted" : "tied"));
    });
  }

  withdrawTie(number) {
    return this.run(async () => {
      await this.session.withdrawTie(number);
      this.offerUndo(t("tie-withdrawn"));
    });
  }

  undo() {
    return this.run(async () => {
      const undone = await this.session.undo();
      toast(t(undone ? "undone" : "nothing-to-undo"));
      this.redraw();
      if (this.session.byId.has(undone?.finding)) this.goBack(undone.finding);
    });
  }

  importWorkpaper(file, who) {
    return this.run(async () => {
      toast(t("importing"));
      const imported = await this.session.importWorkpaper(file, who);
      this.offerUndo(t("imported", imported));
      showImport(imported);
    });
  }

  offerUndo(text) {
    toast(text, { label: t("undo"), action: () => this.undo() });
  }

  run(change) {
    return this.session.inTurn(change).finally(() => {
      if (!this.session.pending) this.#wentBack = false;
      this.redraw();
    });
  }
}

function saved(line, choice, { count, spared }) {
  const key = choice.whole_table ? "saved-table" : count > 1 ? "saved-repeats" : "saved";
  const said = t(key, { outcome: t(choice.outcome), figure: line.text, count });
  return spared ? `${said} ${t("spared", { count: spared })}` : said;
}
