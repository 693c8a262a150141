// Free drawing. Nobody marks it, and it never leaves the tablet.
import { Pen } from "../pen.js";
import { $, onPress } from "./parts.js";
import { colour } from "./pens.js";

const pen = new Pen($("canvas"), { start: (mark) => mark.path.setAttribute("stroke", colour()) });
pen.group.setAttribute("stroke-width", 18);
onPress($("undo"), () => pen.undo());

/** For the next child. */
export function wipeEasel() {
  pen.clear();
  pen.handOver();
}
