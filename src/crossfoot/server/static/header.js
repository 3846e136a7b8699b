// The bar across the top, and the reviewer's name, which this browser remembers.

import { dialog, h } from "./dom.js";
import { switchLanguage, t } from "./words.js";

const nameButton = h("button.quiet.reviewer", { onclick: askName, title: t("your-name") });
const showName = () => (nameButton.textContent = localStorage.getItem("reviewer") ?? t("your-name"));
showName();

export function header(left = [], right = []) {
  const brand = h("a.brand", { href: "#/", title: t("reviews") }, h("img", { src: "/static/icon.svg", alt: "" }), "crossfoot");
  const otherLanguage = h("button.quiet", { onclick: switchLanguage }, t("other-language"));
  return h("header", {}, brand, left, h(".spacer"), right, nameButton, otherLanguage);
}

/** The name to record, or null if none was given. */
export async function reviewer() {
  if (!localStorage.getItem("reviewer")) await askName();
  return localStorage.getItem("reviewer");
}

async function askName() {
  const value = localStorage.getItem("reviewer") ?? "";
  const input = h("input", { value, required: true, pattern: ".*\\S.*", maxLength: 100, "aria-label": t("your-name") });
  const buttons = [[t("cancel"), ""], [t("save"), "save", "primary"]];
  if (await dialog(t("your-name"), [h("p", {}, t("name-why")), input], buttons)) {
    localStorage.setItem("reviewer", input.value.trim());
    showName();
  }
}
