// A note, shown on the ink itself: the part concerned fades, and a copy of it moves to where it belongs.
import { add, distance, drawStrokes, last, PEN_WIDTH, pathData } from "./ink.js";

/** @typedef {{kind: string, path: number[][] | null, target: number[][] | null}} Note */

const OF_THE_LETTER = ["tilted", "wide", "narrow", "big", "small", "uneven", "floats", "sinks"];
const COLOUR = "#d96a00";
const NOTICE_MS = 700; // she sees where, before anything moves
const MOVE_MS = 1500;
const RING = 70; // box units around a small fault
const RUBBER = 130;
const FAR = 1e5;

let masks = 0;
const between = (a, b, share) => [0, 1].map((axis) => a[axis] + (b[axis] - a[axis]) * share);
const eased = (share) => share * share * (3 - 2 * share);

/** The map that takes the corners of one upright box to those of another. */
function boxMap([from, right, , below], [to, toRight, , toBelow]) {
  const [width, height] = [right[0] - from[0], below[1] - from[1]];
  // A line has a box with no width, or no height: that side follows the other, at a right angle.
  const unit = (end, length) => [0, 1].map((axis) => (end[axis] - to[axis]) / length);
  let [across, down] = [width > 1 && unit(toRight, width), height > 1 && unit(toBelow, height)];
  across ||= down ? [down[1], -down[0]] : [1, 0];
  down ||= [-across[1], across[0]];
  return ([x, y]) => [0, 1].map((axis) => to[axis] + (x - from[0]) * across[axis] + (y - from[1]) * down[axis]);
}

/** The ink concerned, and how it looks when a share of the mending is done. */
function mending({ kind, path, target }, strokes) {
  if (kind === "overshoot") {
    const left = (share) => {
      const at = (1 - share) * (path.length - 1);
      return [...path.slice(0, Math.floor(at) + 1), between(path[Math.floor(at)], path[Math.ceil(at)], at % 1)];
    };
    return { faded: [path.filter((point) => distance(point, path[0]) > PEN_WIDTH)], at: (share) => [left(share)] };
  }
  if (["gap", "broken-join"].includes(kind))
    return { faded: [], at: (share) => [[path[0], between(path[0], last(path), share)]] };
  if (!target) return { faded: [], at: () => [path] };
  const whole = OF_THE_LETTER.includes(kind);
  const faded = whole ? strokes : [path];
  const moved = whole ? strokes.map((points) => points.map(boxMap(path, target))) : [target];
  return {
    faded,
    at: (share) => faded.map((points, s) => points.map((point, i) => between(point, moved[s][i], share))),
  };
}

function ring(layer, { kind, path }, unit) {
  if (!["gap", "overshoot", "broken-join"].includes(kind)) return;
  const [cx, cy] = between(path[0], last(path), 0.5);
  const r = distance(path[0], last(path)) / 2 + RING * unit;
  const look = { fill: "none", stroke: COLOUR, "stroke-width": 8 * unit, "stroke-dasharray": [20 * unit, 16 * unit] };
  add(layer, "circle", { cx, cy, r, ...look });
}

function fade(layer, ink, strokes, cap) {
  const id = `faded-${++masks}`;
  const area = { x: -FAR, y: -FAR, width: 2 * FAR, height: 2 * FAR };
  const mask = add(layer, "mask", { id, maskUnits: "userSpaceOnUse", ...area });
  add(mask, "rect", { ...area, fill: "#fff" });
  drawStrokes(mask, strokes, { stroke: "#333", "stroke-width": 2 * PEN_WIDTH, "stroke-linecap": cap });
  ink.setAttribute("mask", `url(#${id})`);
}

/** Take a note away, and give the ink its colour back. */
export function clearNote(layer, ink) {
  layer.replaceChildren();
  ink.removeAttribute("mask");
}

/**
 * @param {Element} layer above the ink
 * @param {Element} ink the group that holds the ink
 * @param {Note} note
 * @param {number[][][]} strokes those of the letter
 * @param {{pace?: number, unit?: number}} options a `pace` of 2 takes twice as long; `unit` scales widths and radii
 * @returns {Promise<void>} its end, or when it is cleared
 */
export function playNote(layer, ink, note, strokes, { pace = 1, unit = 1 } = {}) {
  if (!note.path) return Promise.resolve();
  const { faded, at } = mending(note, strokes);
  fade(layer, ink, faded, ["overshoot", "wobbly", ...OF_THE_LETTER].includes(note.kind) ? "round" : "butt");
  ring(layer, note, unit);
  const copy = drawStrokes(layer, at(0), { class: "note", stroke: COLOUR, "stroke-width": (PEN_WIDTH + 8) * unit });
  const side = RUBBER * unit;
  const rubber = note.kind === "overshoot" && add(layer, "svg", { width: side, height: side });
  // The workbook holds its own icons, for when it is offline.
  const href = document.getElementById("icon-rubber") ? "#icon-rubber" : "/static/icons.svg#rubber";
  if (rubber) add(rubber, "use", { href });
  const began = performance.now() + NOTICE_MS;
  const still = matchMedia("(prefers-reduced-motion)").matches;
  return new Promise((resolve) => {
    const frame = () => {
      const share = still ? 1 : Math.min(Math.max((performance.now() - began) / (MOVE_MS * pace), 0), 1);
      const now = at(eased(share));
      for (const [i, points] of now.entries()) copy.children[i].setAttribute("d", pathData(points));
      if (rubber) {
        const [x, y] = last(now[0]);
        rubber.setAttribute("x", x - side / 4);
        rubber.setAttribute("y", y - (3 * side) / 4);
        if (share === 1) rubber.remove();
      }
      if (share < 1 && copy.isConnected) requestAnimationFrame(frame);
      else resolve();
    };
    frame();
  });
}
