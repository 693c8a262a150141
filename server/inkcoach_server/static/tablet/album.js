// Her album: her best try at each letter, in its picture. The finish screen shows the newest.
import { play } from "../ink.js";
import { attached, fetchAttached } from "./attached.js";
import { drawWithHers, keywordOf } from "./keywords.js";
import { $, element, onPress, texts } from "./parts.js";
import { colour } from "./pens.js";
import { ask } from "./server.js";
import { say } from "./voice.js";

const ON_THE_SHELF = 4;

let opening = 0;

/** What is said of a letter in its picture. The teacher's own picture has another word than ours. */
export function caption(exercise) {
  const keyword = !attached(exercise, "picture") && keywordOf(exercise.label)?.said;
  return keyword || (attached(exercise, "sound") ?? texts.names[exercise.label.toLowerCase()]);
}

/** A tap writes the letter again as she did. */
function card(page) {
  const button = element("button");
  button.setAttribute("aria-label", page.label);
  const place = drawWithHers(button, page, page.strokes);
  onPress(button, () => {
    place.replaceChildren();
    play(place, page.strokes, { look: { stroke: colour(), "stroke-width": "inherit" } });
    say(caption(page));
  });
  return button;
}

/** The newest first, or null if they cannot be had or the tablet has changed hands meanwhile. */
async function pages() {
  const turn = opening;
  const found = (await ask("album"))?.pages;
  await Promise.all(found?.map(fetchAttached) ?? []);
  return turn === opening ? found : null;
}

export async function showShelf() {
  $("shelf").replaceChildren(...((await pages()) ?? []).slice(0, ON_THE_SHELF).reverse().map(card));
}

export function closeAlbum() {
  opening++;
  $("album").hidden = true;
  for (const id of ["pages", "shelf"]) $(id).replaceChildren();
}

onPress($("open"), async () => {
  const found = await pages();
  if (!found) return;
  found.sort((a, b) => a.label.localeCompare(b.label, document.documentElement.lang));
  $("pages").replaceChildren(...found.map(card));
  $("album").hidden = false;
  setTimeout(() => say(found.length ? texts.album : texts.emptyAlbum)); // after the curtain has hushed the sheet
});
onPress($("shut"), () => {
  $("album").hidden = true;
});
