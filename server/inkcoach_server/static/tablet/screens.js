// One screen at a time. What takes the place of a button never gets the second half of a double tap.
import { distance } from "../ink.js";

const SETTLE_MS = 600; // a small child's double tap is twice as slow as an adult's
const SAME_PLACE_PX = 60;

const curtains = [...document.querySelectorAll(".curtain")];
let settling = null;
let tapped = [0, 0];

/** Nothing can be touched for a moment, nor for as long as she goes on tapping the same place. */
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

window.addEventListener(
  "pointerdown",
  ({ clientX, clientY }) => {
    if (!document.body.classList.contains("settling")) tapped = [clientX, clientY];
    else if (distance(tapped, [clientX, clientY]) < SAME_PLACE_PX) settle();
  },
  true,
);

/** @returns {boolean} whether it was not on show already */
export function showScreen(name) {
  if (document.body.dataset.screen === name) return false;
  document.body.dataset.screen = name;
  settle();
  return true;
}

/** @param {(drawn: boolean) => void} changed told when the first curtain hides her work, and when the last lifts */
export function watchCurtains(changed) {
  let drawn = false;
  const observer = new MutationObserver(() => {
    if (drawn === curtains.some((curtain) => !curtain.hidden)) return;
    drawn = !drawn;
    settle();
    changed(drawn);
  });
  for (const curtain of curtains) observer.observe(curtain, { attributeFilter: ["hidden"] });
}

for (const name of ["gesturestart", "contextmenu"]) document.addEventListener(name, (event) => event.preventDefault());
