// Practice rows: the letter with its start dots and arrows, grey copies to trace, then start dots alone.
import { add, BOX, BOX_LINES, drawGuides, drawMarks, drawStrokes } from "../ink.js";
import { embedded } from "../page.js";
import { extent } from "./extent.js";

const { rows, small } = embedded("sheets");
const ROW = (small ? 9 : 5) * BOX; // across 18 cm, small print letters are then 5 mm or 9 mm high
const GAP = 300;

function drawRow(svg, { strokes, lines, word, rtl }) {
  const { left, right } = extent(strokes);
  const step = Math.max(right - left, GAP) + GAP;
  const width = Math.max(ROW, step);
  const count = Math.floor(width / step);
  svg.setAttribute("viewBox", `0 0 ${width} ${BOX}`);
  drawGuides(svg, "four", lines ?? BOX_LINES, width);
  for (let n = 0; n < count; n++) {
    const along = (n + 0.5) * step;
    const copy = add(svg, "g", { transform: `translate(${(rtl ? width - along : along) - (left + right) / 2})` });
    const model = n === 0 && count > 1; // a word that fills the row is there to be traced
    if (n <= Math.floor(count / 2)) drawStrokes(copy, strokes, model ? {} : { stroke: "#c3c7d1" });
    if (n === 0 && !word) drawMarks(copy, strokes, { size: 36 });
    else add(copy, "circle", { cx: strokes[0][0][0], cy: strokes[0][0][1], r: 22, fill: "#1c7a45" });
  }
}

for (const svg of document.querySelectorAll(".sheet svg")) drawRow(svg, rows[svg.getAttribute("aria-label")]);

// Once she has changed a choice, the sheets below are no longer the ones that she wants.
document.querySelector(".sheet-form").addEventListener("input", () => {
  document.getElementById("print").disabled = true;
  document.getElementById("show").classList.add("primary");
});
