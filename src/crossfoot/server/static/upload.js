// Choose a filing and its companions, and send them.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { settings, t } from "./words.js";

const isSettings = (file) => file.name.toLowerCase().endsWith(".toml");
const size = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`);

/** `sent` is given the review that the server answers with. `kept` names the files that an earlier draft hands on. */
export function uploader(path, hint, sent, kept = []) {
  let files = [];
  const without = new Set();
  const limit = settings.upload_limit / 2 ** 20;
  const accept = [...settings.endings, ".toml"].join(",");
  const input = h("input", { type: "file", multiple: true, accept, onchange: () => add(input.files) });
  const zone = h("label.drop", {}, input, h("strong", {}, t("drop")), h("span", {}, hint), h("small", {}, t("formats", { limit })));
  const chosen = h(".chosen");
  const failure = h("p.failure", { role: "alert" });
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    add(event.dataTransfer.files);
  };

  function add(more) {
    const names = new Set([...more].map((file) => file.name));
    show([...files.filter((file) => !names.has(file.name)), ...more].sort((a, b) => isSettings(a) - isSettings(b)));
    input.value = "";
  }

  function show(listed) {
    files = listed;
    const start = h("button.primary", { type: "button", onclick: () => send(start) }, t("start"));
    const replaced = (name) => files.slice(1).some((file) => file.name === name || (isSettings(file) && isSettings({ name })));
    const staying = kept.filter((name) => !without.has(name) && !replaced(name));
    const hasFiling = files.some((file) => !isSettings(file));
    fill(chosen, files.map(row), staying.map(keptRow), hasFiling && start);
    start.focus();
  }

  function row(file, index) {
    const others = files.filter((other) => other !== file);
    const role = isSettings(file) ? "role-settings" : index ? "role-companion" : "role-filing";
    return h(
      ".file", {},
      h(`span.tag.${role}`, {}, t(role)), h("span.name", {}, file.name), h("small", {}, size(file.size)),
      role === "role-companion" && h("button.link", { type: "button", onclick: () => show([file, ...others]) }, t("make-filing")),
      h("button.link", { type: "button", onclick: () => show(others) }, t("remove")),
    );
  }

  function keptRow(name) {
    const role = isSettings({ name }) ? "role-settings" : "role-companion";
    return h(
      ".file.kept", {},
      h(`span.tag.${role}`, {}, t(role)), h("span.name", {}, name), h("small", {}, t("kept")),
      h("button.link", { type: "button", onclick: () => without.add(name) && show(files) }, t("remove")),
    );
  }

  async function send(button) {
    if (files.reduce((sum, file) => sum + file.size, 0) > settings.upload_limit) {
      return failure.replaceChildren(t("too-large", { limit }));
    }
    const form = new FormData();
    files.forEach((file, index) => form.append(index ? "companions" : "filing", file));
    without.forEach((name) => form.append("without", name));
    Object.assign(button, { disabled: true, textContent: t("uploading") });
    // The cause stands beside the files, since a dialog would cover a toast.
    failure.replaceChildren();
    await post(path, form).then(sent, (fault) => failure.replaceChildren(fault.message));
    show(files);
  }

  show(files);
  return h(".uploader", {}, zone, chosen, failure);
}
