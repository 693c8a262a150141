// Draws the page's pads, and replays one at a tap.
import { add, drawMarks, drawStrokes, play } from "../ink.js";

const SMALLEST = 420; // box units that a pad shows at least, so that a tiny letter looks tiny
const MARGIN = 1.3;

/** @param {HTMLElement} button */
function draw(button) {
  const svg = button.querySelector(".pad");
  const strokes = JSON.parse(button.dataset.strokes).filter((points) => points.length);
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const side = Math.max(SMALLEST, MARGIN * (bottom - top));
  const width = Math.max(side, MARGIN * (right - left));
  const x = (left + right - width) / 2;
  svg.setAttribute("viewBox", `${x} ${(top + bottom - side) / 2} ${width} ${side}`);
  for (const y of JSON.parse(button.dataset.lines) ?? []) {
    add(svg, "path", { class: "line", d: `M${x - 2 * width},${y}h${5 * width}` });
  }
  const look = { "stroke-width": side / 30 };
  let ink = drawStrokes(svg, strokes, look);
  if ("marks" in button.dataset) drawMarks(svg, strokes, { size: side / 17 });
  button.addEventListener("click", () => {
    const { group } = play(svg, strokes, { timed: true, look });
    ink.replaceWith(group);
    ink = group;
  });
}

for (const button of document.querySelectorAll(".replay")) draw(button);
