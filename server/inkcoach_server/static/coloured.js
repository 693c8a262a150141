// A letter's parts in colour, the same on the teacher's model and on a child's ink.
import { add, drawMarks, drawStrokes, play } from "./ink.js";

// After Okabe and Ito's palette for colour-blind readers, darkened to carry white numbers.
const COLOURS = ["#0066a6", "#c24e00", "#007d5a", "#a8477f", "#8a6400", "#5b4bb7"];
const STRAY = "#6f7585";

/**
 * @typedef {object} Piece
 * @property {?number} part which of the letter's parts it is, from 0; null for ink that belongs to none
 * @property {number[][]} points
 * @property {boolean} [optional] a retrace, where a child may lift instead
 */

const look = ({ part, optional }) => ({
  stroke: part === null ? STRAY : COLOURS[part % COLOURS.length],
  ...(optional && { "stroke-width": 9 }),
});

/**
 * Fill `layer` with the pieces, numbered in the order in which they were drawn, each with its arrow.
 * @param {Element} layer
 * @param {Piece[]} pieces
 */
export function drawPieces(layer, pieces) {
  layer.replaceChildren();
  for (const piece of pieces) drawStrokes(layer, [piece.points], look(piece));
  const marked = pieces.filter((piece) => piece.part !== null);
  const marks = drawMarks(
    layer,
    marked.map((piece) => piece.points),
  );
  marks.querySelectorAll("circle").forEach((dot, i) => {
    dot.setAttribute("fill", look(marked[i]).stroke);
  });
  marks.setAttribute("fill", "currentColor");
}

/**
 * Draw the pieces one after another over a faint copy, then number them. Anything else drawn in `layer` stops it.
 * @param {Element} layer
 * @param {Piece[]} pieces
 */
export async function playPieces(layer, pieces) {
  layer.replaceChildren();
  const stage = add(layer, "g");
  drawStrokes(
    stage,
    pieces.map((piece) => piece.points),
    { opacity: 0.12 },
  );
  for (const piece of pieces) {
    await play(stage, [piece.points], { arrow: true, speed: 0.8, look: look(piece) }).finished;
    if (!stage.isConnected) return;
  }
  drawPieces(layer, pieces);
}
