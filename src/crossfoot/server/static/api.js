// The server's JSON routes. A failure is an Error whose message can be shown as it is.

import { language, t } from "./words.js";

const NOT_CHECKED = 425;

export async function request(method, path, body, query = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const options = json ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const address = `/api${path}?${new URLSearchParams({ ...query, lang: language })}`;
  const response = await fetch(address, { method, ...options }).catch(() => {
    throw new Error(t("offline"));
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  // The draft is being checked again, and its screen shows the progress.
  if (response.status === NOT_CHECKED) dispatchEvent(new Event("hashchange"));
  throw Object.assign(new Error(detail ?? t("refused", response)), { status: response.status });
}

const answer = (response) => (response.status === 204 ? null : response.json());

export const get = (path, query) => request("GET", path, undefined, query).then(answer);
export const post = (path, body) => request("POST", path, body).then(answer);
export const patch = (path, body) => request("PATCH", path, body).then(answer);
export const remove = (path) => request("DELETE", path).then(answer);

/** Fetched and then saved, so that a report that cannot be made gives a message and not a broken file. */
export async function download(path) {
  const response = await request("GET", path);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
