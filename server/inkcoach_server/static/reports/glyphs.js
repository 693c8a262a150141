// The letters that a page shows as models get their guide lines, start dots and arrows.
import { drawGuides, drawMarks } from "../ink.js";

for (const glyph of document.querySelectorAll("[data-arrows]")) {
  const { strokes, lines } = JSON.parse(glyph.dataset.arrows);
  const xs = strokes.flat().map(([x]) => x);
  const [left, right] = [Math.min(...xs) - 200, Math.max(...xs) + 200];
  const guides = drawGuides(glyph, "four", lines, right - left);
  guides.setAttribute("transform", `translate(${left})`);
  glyph.prepend(guides);
  drawMarks(glyph, strokes, { size: 44 }).setAttribute("stroke", "none");
}
