// Small pieces of the workbook's page.
import { add } from "../ink.js";
import { embedded } from "../page.js";

const PRESS_MS = 1500; // a longer touch is a resting hand

export const $ = (id) => document.getElementById(id);
export const texts = embedded("texts");
/** What the teacher typed: the word, for one of its boxes. */
export const textOf = (exercise) => exercise.word ?? exercise.label;
export const element = (name, properties = {}) => Object.assign(document.createElement(name), properties);

/** An icon of icons.svg, or the room for one. */
export function icon(parent, name, attributes = { class: "icon" }) {
  const svg = add(parent, "svg", attributes);
  if (name) add(svg, "use", { href: `/static/icons.svg#${name}` });
  return svg;
}

export function showChild(parent, child) {
  parent.querySelector(".picture use").setAttribute("href", `/static/pictures.svg#${child.picture}`);
  parent.querySelector("bdi")?.replaceChildren(child.name);
}

/** As a click, but it works while another hand rests on the glass, when browsers send none. */
export function onPress(button, action) {
  let down = null;
  button.addEventListener("pointerdown", (event) => {
    down = event;
  });
  button.addEventListener("pointerup", (event) => {
    const brief = event.pointerType !== "touch" || event.timeStamp - down?.timeStamp < PRESS_MS;
    if (down?.pointerId === event.pointerId && brief && !button.disabled) action();
    down = null;
  });
  button.addEventListener("click", (event) => event.detail === 0 && !event.pointerType && action());
}

/** @returns {number[]} left, top, right and bottom */
export function boundsOf(strokes) {
  const [xs, ys] = [0, 1].map((axis) => strokes.flat().map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
