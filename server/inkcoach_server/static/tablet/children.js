// The class's pictures, by which a child takes the tablet.
import { stamp } from "../page.js";
import { $, icon, onPress, showChild } from "./parts.js";

const BADGES = { writing: "pencil", had: "very-good" };

export let children = [];
let turns = { writing: [], had: [], next: null };

/** As many columns as make the pictures largest, with the whole class on one screen. */
function layOut() {
  const side = (columns) => Math.min(innerWidth / columns, innerHeight / Math.ceil(children.length / columns));
  const columns = children.map((_, i) => i + 1).reduce((best, each) => (side(each) > side(best) ? each : best), 1);
  $("children").style.setProperty("--columns", columns);
}

/** @param {(child: object) => void} chosen */
export function showChildren(list, chosen) {
  if (JSON.stringify(list) === JSON.stringify(children)) return;
  children = list;
  const tile = (child) => {
    const button = stamp("child");
    showChild(button, child);
    onPress(button, () => chosen(child));
    return button;
  };
  $("children").replaceChildren(...children.map(tile));
  layOut();
  showTurns(turns);
}

/** Who is writing, who has had a turn, and whose turn it is at this tablet. Any picture can still be tapped. */
export function showTurns(news) {
  turns = news;
  children.forEach(({ id }, i) => {
    const states = { writing: turns.writing.includes(id), next: turns.next === id, had: turns.had.includes(id) };
    const [tile, state = ""] = [$("children").children[i], Object.keys(states).find((name) => states[name])];
    tile.dataset.turn = state;
    tile.title = $("children").dataset[state] ?? "";
    tile.querySelector(".icon")?.remove();
    if (BADGES[state]) icon(tile, BADGES[state]);
  });
  const next = children.find(({ id }) => id === turns.next);
  $("pass").classList.toggle("known", Boolean(next));
  if (next) showChild($("pass"), next);
}

window.addEventListener("resize", layOut);
