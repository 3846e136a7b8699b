// What this browser remembers of a draft: how its list was filtered, and what was typed but not yet saved.

const UNSAVED = "unsaved/";

const read = (storage, key) => JSON.parse(storage.getItem(key));

/** Settings of this tab, which outlast a reload and so a change of language. */
export function viewOf(session) {
  const key = `view/${session.review.id}/${session.draft.created}`;
  return {
    ...read(sessionStorage, key),
    keep(changes) {
      sessionStorage.setItem(key, JSON.stringify({ ...read(sessionStorage, key), ...changes }));
    },
  };
}

/** Notes and corrections that wait for their decision, by finding. They outlast the tab. */
export class Unsaved {
  #typed = new Map();

  constructor(review, draft) {
    this.prefix = `${UNSAVED}${review.id}/${draft.created}/`;
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
      this.#typed.set(key.slice(this.prefix.length), read(localStorage, key));
    }
  }

  get(finding) {
    return this.#typed.get(finding);
  }

  set(finding, typed) {
    this.#typed.set(finding, typed);
    localStorage.setItem(this.prefix + finding, JSON.stringify(typed));
  }

  delete(finding) {
    if (this.#typed.delete(finding)) localStorage.removeItem(this.prefix + finding);
  }
}

/** A review that was deleted leaves no note in the browser. */
export function forgetAllBut(reviews) {
  const kept = new Set(reviews.map((review) => review.id));
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(UNSAVED) && !kept.has(key.split("/")[1])) localStorage.removeItem(key);
  }
}
