// The interface's words, which come from the same catalogues as the reports'.

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const settings = await (await fetch(`/api/settings?lang=${language}`)).json();

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";

export function t(key, values = {}) {
  return (settings.words[key] ?? key).replace(/\{(\w+)(:,)?\}/g, (_, name, grouped) =>
    grouped ? count(values[name]) : values[name],
  );
}

export const count = (number) => number.toLocaleString("en");

export const moment = (when) =>
  new Date(when).toLocaleString(language === "zh" ? "zh-CN" : "en-GB", { dateStyle: "medium", timeStyle: "short" });

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

export const VERDICTS = ["conflicts", "doubtful", "unchecked", "agrees"];
