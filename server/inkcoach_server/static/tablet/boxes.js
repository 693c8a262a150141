// A word in boxes: one for each letter, with her ink and its mark where she has written.
import { add, drawStrokes } from "../ink.js";
import { pad } from "./pad.js";
import { $, element, icon } from "./parts.js";
import { colour } from "./pens.js";

/** @param {Map<number, {strokes: number[][][], level: string}>} written by box, on this tablet */
export function showWord(exercise, drawing, written) {
  document.body.classList.toggle("leftward", exercise.leftward);
  let rest = exercise.word ?? "";
  const box = (label, number) => {
    const item = element("li", { className: number === exercise.box ? "current" : "" });
    item.classList.toggle("spaced", rest.startsWith(" "));
    rest = rest.trimStart().slice(label.replace(/ـ/g, "").length);
    const svg = add(item, "svg", { class: "box", viewBox: pad.frame.join(" ") });
    const [hers, width] = [written.get(number), { "stroke-width": 75 * pad.line }];
    if (hers) drawStrokes(svg, hers.strokes, { stroke: colour(), ...width });
    else if (exercise.help !== "memory" || exercise.levels[number])
      drawStrokes(svg, drawing.letters[number], { class: "faint", ...width });
    const level = hers?.level ?? exercise.levels[number];
    if (level) icon(item, level);
    return item;
  };
  $("word").replaceChildren(...exercise.letters.map(box));
}
