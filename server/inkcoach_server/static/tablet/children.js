// The class's pictures, by which a child takes the tablet.
import { stamp } from "../page.js";
import { $, onPress, showChild } from "./parts.js";

export let children = [];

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
}

window.addEventListener("resize", layOut);
