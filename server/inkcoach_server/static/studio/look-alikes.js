// Warnings about letters that can hardly be told apart.
import { call } from "../page.js";

export async function showLookAlikes() {
  const place = document.getElementById("look-alikes");
  const answer = await call(place.dataset.url);
  if (!answer) return;
  const notice = (textContent, className) => Object.assign(document.createElement("p"), { textContent, className });
  place.replaceChildren(...answer.warnings.map((text) => notice(text, "notice warning")));
  if (!answer.warnings.length && place.dataset.none) place.append(notice(place.dataset.none, "notice"));
}
