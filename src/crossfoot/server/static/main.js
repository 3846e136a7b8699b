// Chooses the screen from the address: #/ lists the reviews, and #/REVIEW/DRAFT/FINDING is one of them.

import { toast } from "./dom.js";
import { showHome } from "./home.js";
import { showReview } from "./review.js";

let leaving = new AbortController();

function route() {
  leaving.abort();
  for (const box of document.querySelectorAll("dialog")) box.close();
  leaving = new AbortController();
  const [review, draft, finding] = location.hash.split("/").slice(1).map(decodeURIComponent);
  const screen = document.getElementById("screen");
  if (/^\w+$/.test(review ?? "")) showReview(screen, leaving.signal, review, Number(draft), finding);
  else showHome(screen, leaving.signal);
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => toast(event.reason.message, { error: true }));
// A file dropped beside its target would otherwise be opened as a page, in place of the application.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
route();
