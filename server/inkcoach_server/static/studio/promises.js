// What a drawing promises, marked on it and listed beside it. A tap on either switches one off or on.
import { add, BOX, drawStrokes } from "../ink.js";

const SIZE = 42;

/**
 * @param {SVGSVGElement} svg
 * @param {{strokes: number[][][], promises: [string, number, number, boolean][]}} drawing
 * @param {(waived: [string, number, number][]) => void} changed
 */
export function editPromises(svg, { strokes, promises }, changed) {
  const boxes = [...document.querySelectorAll("#promises input")];
  const send = () => changed(promises.filter((_, i) => !boxes[i].checked).map((promise) => promise.slice(0, 3)));
  drawStrokes(svg, strokes);
  promises.forEach(([kind, stroke, point, kept], i) => {
    const [at, y] = strokes[stroke][point];
    const x = kind === "line" ? BOX - 2 * SIZE : at;
    const mark = add(svg, "g", { class: `promise ${kept ? "" : "off"}` });
    if (kind === "line") add(mark, "path", { d: `M${at},${y}H${x}` });
    if (kind === "touch") add(mark, "circle", { cx: x, cy: y, r: SIZE });
    else
      add(mark, "rect", { x: x - SIZE, y: y - SIZE, width: 2 * SIZE, height: 2 * SIZE, rx: kind === "line" ? 20 : 0 });
    add(mark, "text", { x, y, dy: "0.36em" }).textContent = i + 1;
    mark.addEventListener("click", () => boxes[i].click());
    boxes[i].addEventListener("change", send);
  });
}
