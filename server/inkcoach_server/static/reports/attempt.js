// One attempt beside its model, with each part in the same colour in both.
import { drawPieces, playPieces } from "../coloured.js";
import { add, BOX, BOX_LINES, drawGuides, drawMarks, drawStrokes, play } from "../ink.js";
import { playNote } from "../notes.js";
import { embedded } from "../page.js";
import { extent } from "./extent.js";

const MARGIN = 80;
const { strokes, lines, notes, pieces, model, modelStrokes, modelLines } = embedded("replay");
const modelInk = model?.map((part) => part.points) ?? modelStrokes ?? [];
const widths = [strokes, modelInk].map(extent).map(({ left, right }) => right - left);
const width = Math.max(...widths, BOX / 2) + 2 * MARGIN; // of both frames, so that sizes can be compared

/** Frame the ink and its guide lines, and give the layer to draw in. */
function stage(id, ink, guides) {
  const svg = document.getElementById(id);
  const box = extent(ink);
  const middle = ink.length ? (box.left + box.right) / 2 : 0;
  const top = Math.min(box.top, (guides ?? BOX_LINES)[0]) - MARGIN;
  const bottom = Math.max(box.bottom, (guides ?? BOX_LINES)[3]) + MARGIN / 2;
  svg.setAttribute("viewBox", `0 ${top} ${width} ${bottom - top}`);
  if (guides) drawGuides(svg, "four", guides, width);
  return add(svg, "g", { transform: `translate(${width / 2 - middle})` });
}

const written = stage("written", strokes, lines);

function showWritten() {
  if (pieces) return drawPieces(written, pieces);
  written.replaceChildren();
  drawStrokes(written, strokes);
}

showWritten();
document.getElementById("pace").addEventListener("click", async () => {
  written.replaceChildren();
  const { group, finished } = play(written, strokes, { timed: true });
  await finished;
  if (group.isConnected) showWritten();
});

for (const button of document.querySelectorAll("[data-note]"))
  button.addEventListener("click", () => {
    written.replaceChildren();
    const ink = drawStrokes(written, strokes);
    playNote(add(written, "g"), ink, notes[button.dataset.note], strokes);
  });

if (model) {
  const layer = stage("model", modelInk, modelLines);
  drawPieces(layer, model);
  document.getElementById("play").addEventListener("click", () => {
    playPieces(written, pieces);
    playPieces(layer, model);
  });
} else if (modelStrokes) {
  const layer = stage("model", modelStrokes, modelLines);
  drawStrokes(layer, modelStrokes);
  drawMarks(layer, modelStrokes, { numbers: false });
}
