// The bar across the top, and the reviewer's name, which this browser remembers.

import { ask, h } from "./dom.js";
import { switchLanguage, t } from "./words.js";

const nameButton = h("button.quiet.reviewer", { onclick: askName, title: t("your-name") });
const showName = () => (nameButton.textContent = localStorage.getItem("reviewer") ?? t("your-name"));
showName();

export function header(left = [], right = []) {
  const brand = h("a.brand", { href: "#/", title: t("reviews") }, h("img", { src: "/static/icon.svg", alt: "" }), "crossfoot");
  const otherLanguage = h("button.quiet", { onclick: switchLanguage }, t("other-language"));
  return h("header", {}, brand, left, h(".spacer"), right, nameButton, otherLanguage);
}

export const knownName = () => localStorage.getItem("reviewer");

/** Calls `act` with the name to record: at once if it is known, and not at all if none is given. */
export function asReviewer(act) {
  return knownName() ? act(knownName()) : askName().then(() => knownName() && act(knownName()));
}

async function askName() {
  const name = await ask(t("your-name"), t("name-why"), knownName() ?? "");
  if (name) localStorage.setItem("reviewer", name);
  showName();
}
