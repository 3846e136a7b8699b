// Elements are built from nodes and strings, never from HTML, so a document's text stays text.

import { t } from "./words.js";

/** h("button.primary", {onclick}, "Save"). Children that are null, false or "" are left out. */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false && child !== ""));
  return element;
}

/** A button that looks like a link. The second click of a double click is passed over, as what it is on may be new. */
export const link = (label, act) => h("button.link", { type: "button", onclick: (event) => event.detail <= 1 && act() }, label);

/** Whether a key belongs to an input method. Safari says so only by this code, for the Enter that ends a word. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

let toastTimer;

/** A short message, with at most one thing to do about it. */
export function toast(text, { action, label, error = false } = {}) {
  const box = document.getElementById("toast");
  fill(box, h("span", {}, text), action && link(label, action));
  box.className = error ? "shown error" : "shown";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.className = ""), error ? 10000 : 5000);
}

/** Resolves to the value of the button that closed it, or to "" on Escape. Enter presses the last button. */
export function dialog(title, content, buttons) {
  const close = (value) => () => (!value || form.reportValidity()) && box.close(value);
  const row = buttons.map(([label, value, kind = ""]) => h(`button.${kind}`, { type: "button", onclick: close(value) }, label));
  const form = h("form", { method: "dialog" }, h("h2", {}, title), h(".content", {}, content), h("footer", {}, row));
  const box = h("dialog", {}, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    row.at(-1).click();
  };
  form.addEventListener("keydown", (event) => event.key === "Enter" && isComposing(event) && event.preventDefault());
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue);
    };
  });
}

/** Resolves to the line that was typed, or to "" if the dialog was cancelled. */
export async function ask(title, why, value) {
  const input = h("input", { value, required: true, pattern: ".*\\S.*", maxLength: 100, "aria-label": title });
  const answered = dialog(title, [why && h("p", {}, why), input], [[t("cancel"), ""], [t("save"), "save", "primary"]]);
  input.select();
  return (await answered) && input.value.trim();
}

/** Resolves to whether the reviewer went ahead with something that cannot be undone. */
export const confirmed = (title, why, verb) => dialog(title, h("p", {}, why), [[t("cancel"), ""], [verb, "yes", "danger"]]);
