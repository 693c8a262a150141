// One attempt beside its model, with each part in the same colour in both.
import { drawPieces, playPieces } from "../coloured.js";
import { add, BOX, drawGuides, drawMarks, drawStrokes, play } from "../ink.js";
import { embedded } from "../page.js";
import { extent } from "./extent.js";

const MARGIN = 80;
const { strokes, lines, pieces, model, modelStrokes, modelLines } = embedded("replay");

/** Frame the whole box and any ink outside it, and give the layer to draw in. */
function stage(id, ink, guides) {
  const svg = document.getElementById(id);
  const box = extent(ink);
  const [left, top] = [Math.min(0, box.left - MARGIN), Math.min(0, box.top - MARGIN)];
  const [right, bottom] = [Math.max(BOX, box.right + MARGIN), Math.max(BOX, box.bottom + MARGIN)];
  svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  if (guides) drawGuides(svg, "four", guides, right);
  return add(svg, "g");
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

if (model) {
  const layer = stage(
    "model",
    model.map((part) => part.points),
    modelLines,
  );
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
