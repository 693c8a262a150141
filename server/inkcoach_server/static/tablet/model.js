// What she is shown: the model beside the box or under her pen, the question, and the boxes of a word.
import { add, BOX, drawGuides, drawMarks, drawStrokes, play } from "../ink.js";
import { $, element, icon, textOf, texts } from "./parts.js";
import { drawingOf } from "./server.js";
import { attached, canSay, say } from "./voice.js";

const GLIMPSE_MS = 2000; // from memory, she must still be told which letter
const MOST_COUNTERS = 10;
const LONG = 3 * BOX; // on an upright 7-inch tablet, the small letters of a wider word are 7 mm high or less
const SHAPE_NAMES = new Map(texts.shapes); // their labels are English
const WIDE = { "stroke-width": 64 };

const isTraced = (exercise) => ["watch", "trace"].includes(exercise.help);
let covering = null;

export function showModel(exercise, drawing) {
  const { kind, label, help } = exercise;
  const [under, example] = [$("under"), $("example")];
  for (const svg of [$("pad"), example]) svg.setAttribute("viewBox", `0 0 ${drawing.width} ${BOX}`);
  $("pad").style.setProperty("--aspect", drawing.width / BOX);
  $("sheet").classList.toggle("wide", drawing.width > BOX);
  $("sheet").classList.toggle("long", drawing.width > LONG);
  under.replaceChildren();
  drawGuides(under, exercise.ruling, drawing.lines, drawing.width);
  if (isTraced(exercise)) {
    drawStrokes(under, drawing.strokes, { class: "faint", ...(kind === "word" ? {} : WIDE) });
    drawMarks(under, drawing.starts);
  }
  drawExample(exercise, drawing);
  const picture = kind !== "primitive" && attached(textOf(exercise), "picture");
  const pictures = picture ? [element("img", { src: picture, alt: "" })] : [];
  $("prompt").replaceChildren(...(kind === "sum" ? sum(label) : kind === "dictation" ? pictures : []));
  $("illustration").replaceChildren(...(kind === "dictation" ? [] : pictures));
  $("model").classList.toggle("spoken", kind === "dictation" && canSay(label));
  clearTimeout(covering);
  $("model").classList.toggle("covered", isAskedOtherwise(exercise));
  if (help === "watch") return replay(exercise, drawing, texts.helps[help]);
  if (help === "memory") covering = setTimeout(() => cover(exercise), GLIMPSE_MS);
  speak(exercise, kind === "letter" || kind === "word" ? texts.helps[help] : "");
}

/** Whether the question can be put without showing its answer. A dictation with no sound or picture cannot. */
function isAskedOtherwise({ kind, help }) {
  return (
    help === "memory" && (kind === "sum" || $("model").classList.contains("spoken") || $("prompt").hasChildNodes())
  );
}

function speak({ kind, label, word, box }, instruction) {
  const name = (kind === "letter" && !attached(label, "sound") && SHAPE_NAMES.get(label)) || label;
  say(kind === "primitive" ? "" : box === 0 && attached(word, "sound") ? word : name, instruction);
}

function drawExample(exercise, drawing) {
  const example = $("example");
  example.replaceChildren();
  drawGuides(example, exercise.ruling, drawing.lines, drawing.width);
  if (exercise.kind === "primitive")
    drawLetter(add(example, "g"), exercise, exercise.label, { stroke: "#b9c6dd", "stroke-width": 44 });
  drawStrokes(example, drawing.strokes, { class: "letter", "stroke-width": drawing.width > BOX ? 30 : 44 });
  if (exercise.help !== "copy" || drawing.width > BOX) return;
  example.querySelector(".letter").setAttribute("stroke", "#7c9bd0");
  drawMarks(example, drawing.starts, { size: 40 });
}

async function drawLetter(parent, exercise, label, look) {
  const drawing = await drawingOf({ ...exercise, kind: "letter", label, part: null });
  if (drawing) drawStrokes(parent, drawing.strokes, look);
}

/** She has begun to write: what moves stops, and what she is to remember is hidden. */
export function cover(exercise) {
  $("under").querySelector(".shown")?.remove();
  if (exercise.help === "memory") $("model").classList.add("covered");
}

export async function replay(exercise, drawing, instruction = "") {
  speak(exercise, instruction);
  if (isAskedOtherwise(exercise)) return;
  clearTimeout(covering);
  $("model").classList.remove("covered");
  $("under").querySelector(".shown")?.remove();
  drawExample(exercise, drawing);
  const traced = isTraced(exercise);
  const stage = traced ? $("under") : $("example");
  if (!traced) stage.querySelector(".letter").setAttribute("opacity", 0.2);
  const marks = stage.querySelector(".marks") ?? drawMarks(stage, drawing.starts, { size: 40 });
  const { group, finished } = play(stage, drawing.strokes, {
    arrow: true,
    look: { class: "shown", "stroke-width": 36 },
  });
  marks.before(group);
  await finished;
  if (!group.isConnected) return;
  covering = setTimeout(() => cover(exercise), GLIMPSE_MS / 3);
}

/** `3+4` as 3 + 4 = ?, with counters under small numbers. */
function sum(label) {
  return [...label.split(/(\D)/), "=", "?"].map((sign) => {
    const counters = element("span", { className: "counters" });
    if (Number(sign) <= MOST_COUNTERS) counters.append(...Array.from({ length: Number(sign) }, () => element("i")));
    const term = element("b", { textContent: sign.replace("-", "−") });
    term.append(counters);
    return term;
  });
}

/**
 * A box for each letter of the word, with her ink and its gauge where she has written.
 * @param {Map<number, {strokes: number[][][], level: string}>} written by box, on this tablet
 */
export function showWord(exercise, written) {
  document.body.classList.toggle("leftward", exercise.leftward);
  $("word").replaceChildren(
    ...exercise.letters.map((label, box) => {
      const item = element("li", { className: box === exercise.box ? "current" : "" });
      const svg = add(item, "svg", { class: "box", viewBox: `0 0 ${BOX} ${BOX}` });
      const hers = written.get(box);
      if (hers) drawStrokes(svg, hers.strokes, WIDE);
      else if (exercise.help !== "memory" || exercise.levels[box])
        drawLetter(svg, exercise, label, { class: "faint", ...WIDE });
      icon(item, hers?.level ?? exercise.levels[box]);
      return item;
    }),
  );
}
