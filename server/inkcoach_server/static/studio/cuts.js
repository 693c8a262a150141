// Adding, moving and removing the cuts that split a drawing into parts.
import { add, distance } from "../ink.js";

const REACH = 70; // box units: a fingertip on a pad of the usual size
const DRAG = 20; // a cut that moves less was tapped

/**
 * @param {SVGSVGElement} svg
 * @param {number[][][]} strokes
 * @param {number[][]} cuts [stroke, point] each
 * @param {(cuts: number[][]) => void} changed
 */
export function editCuts(svg, strokes, cuts, changed) {
  const pointOf = ([stroke, point]) => strokes[stroke][point];
  const places = strokes.flatMap((points, stroke) => points.slice(1, -1).map((_, i) => [stroke, i + 1]));
  const nearest = (among, to) => {
    const gaps = among.map((place) => distance(pointOf(place), to));
    const least = Math.min(...gaps);
    return { place: among[gaps.indexOf(least)], near: least < REACH };
  };
  const at = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  const put = (handle, place) => {
    const [x, y] = pointOf(place);
    handle.setAttribute("d", `M${x - 36},${y}l36,-36l36,36l-36,36z`);
    return handle;
  };
  const handles = new Map(cuts.map((cut) => [cut, put(add(svg, "path", { class: "cut" }), cut)]));
  let held = null;

  svg.addEventListener("pointerdown", (event) => {
    const from = at(event);
    const { place, near } = nearest(cuts, from);
    held = { from, cut: near ? place : null, to: null };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!held?.cut || (!held.to && distance(at(event), held.from) < DRAG)) return;
    held.to = nearest(
      places.filter(([stroke]) => stroke === held.cut[0]),
      at(event),
    ).place;
    put(handles.get(held.cut), held.to);
  });
  svg.addEventListener("pointerup", () => {
    if (!held) return;
    const { from, cut, to } = held;
    held = null;
    const tapped = nearest(places, from);
    if (cut) changed([...cuts.filter((other) => other !== cut), ...(to ? [to] : [])]);
    else if (tapped.near) changed([...cuts, tapped.place]);
  });
}
