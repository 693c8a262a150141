// A letter's picture, which has a place in it for her own writing.
import { add, drawStrokes } from "../ink.js";
import { attached } from "./attached.js";
import { $, boundsOf, centre, extent, texts } from "./parts.js";
import { colour } from "./pens.js";

export const SIDE = 200; // of a picture, in its own unit
const FILLED = 0.8; // of the slot's side
const BOLD = 0.07; // her line, as a share of the same. Any more would fill the loops of cursive
const BESIDE_A_PHOTO = [152, 152, 76];

/** @returns {{picture: string, said: string} | undefined} é has e's */
export const keywordOf = (label) => texts.keywords[label.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()];

/**
 * The teacher's picture, else the keyword's. Digits, shapes and other scripts go on a boat's sail.
 * @returns {{svg: SVGSVGElement, slot: number[]}} the slot is its middle and side
 */
export function drawKeyword(parent, exercise, place = {}) {
  const svg = add(parent, "svg", { class: "keyword", viewBox: `0 0 ${SIDE} ${SIDE}`, ...place });
  const photo = attached(exercise, "picture");
  if (photo) {
    add(svg, "image", { href: photo.url, width: 170, height: 170 });
    add(svg, "rect", { x: 106, y: 106, width: 92, height: 92, rx: 18, fill: "#ffe9cf" });
    return { svg, slot: BESIDE_A_PHOTO };
  }
  const id = `keyword-${keywordOf(exercise.label)?.picture ?? "boat"}`;
  add(svg, "use", { href: `#${id}`, width: SIDE, height: SIDE });
  return { svg, slot: $(id).dataset.slot.split(" ").map(Number) };
}

/** The style that puts her strokes into a slot. */
export function fitted(strokes, [x, y, side]) {
  const bounds = boundsOf(strokes);
  const [[fromX, fromY], scale] = [centre(bounds), (FILLED * side) / extent(bounds)];
  return {
    transform: `translate(${x}px,${y}px) scale(${scale}) translate(${-fromX}px,${-fromY}px)`,
    strokeWidth: `${(BOLD * side) / scale}px`,
  };
}

/** The picture with her letter in it. @returns {SVGGElement} the letter */
export function drawWithHers(parent, exercise, strokes) {
  const { svg, slot } = drawKeyword(parent, exercise);
  const place = add(svg, "g");
  Object.assign(place.style, fitted(strokes, slot));
  drawStrokes(place, strokes, { stroke: colour(), "stroke-width": "inherit" });
  return place;
}
