// The teacher's ink, live and full screen.
import { add, drawGuides, drawStrokes, pathData } from "../ink.js";
import { $ } from "./parts.js";

const SILENCE_MS = 60_000; // her page may close without a word

let strokes = new Map();
let group = null;
let lifting = null;

/** @param {{type: "ink" | "clear" | "end" | "hold", stroke?: number, points?: number[][]}} event */
export function demonstrate(event) {
  if (["clear", "end"].includes(event.type) || $("demonstration").hidden) {
    $("board").replaceChildren();
    drawGuides($("board"), "baseline");
    [strokes, group] = [new Map(), drawStrokes($("board"), [], { "stroke-width": 30 })];
  }
  $("demonstration").hidden = event.type === "end";
  clearTimeout(lifting);
  if (event.type !== "end") lifting = setTimeout(() => demonstrate({ type: "end" }), SILENCE_MS);
  if (event.type !== "ink" || !event.points.length) return;
  if (!strokes.has(event.stroke)) strokes.set(event.stroke, { points: [], path: add(group, "path") });
  const { points, path } = strokes.get(event.stroke);
  points.push(...event.points);
  path.setAttribute("d", pathData(points));
}
