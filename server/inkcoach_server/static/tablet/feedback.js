// The gauge, and the one hint that is played on her own ink.
import { add, BOX, distance, drawMarks, drawStrokes, play } from "../ink.js";
import { clearNote } from "../notes.js";
import { $, boundsOf, icon, texts } from "./parts.js";
import { chooseTip, playTip } from "./tips.js";
import { chime, hintText, say } from "./voice.js";

const SLOW = 0.3; // box units a millisecond
const PRAISE_MS = 1500;
const HINT_MS = 4000;
const GAUGE = 130; // box units, under a letter of a word
const FRAME = 35; // box units around a wrong letter
const MOVE = { delay: 500, duration: 1400, fill: "forwards", easing: "ease-in-out" };

const centre = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
const extent = ([left, top, right, bottom]) => Math.max(distance([left, top], [right, bottom]), 1);

/** @param {string | null} level a verdict's, `kept` for an attempt that waits in the outbox, or none */
export function showGauge(level, written = "") {
  for (const step of $("gauge").querySelectorAll("[data-level]"))
    step.classList.toggle("reached", step.dataset.level === level);
  $("written").textContent = written;
  $("said").textContent = texts.levels[level] ?? "";
}

export function clearHint() {
  clearNote($("over"), $("ink"));
  delete $("over").dataset.hint;
}

/**
 * @param {{kind: string, path?: number[][]}} hint
 * @param {import("../pen.js").Mark[]} marks her ink of the letter
 * @param {number[][][]} model the teacher's strokes, for a hint that names no part
 * @returns {Promise<unknown> | undefined} the end of its animation
 */
export function playHint(hint, marks, model) {
  const [over, look] = [$("over"), { class: "hint", "stroke-width": 30 }];
  over.dataset.hint = hint.kind;
  const hers = boundsOf(marks.map((mark) => mark.points));
  const [x, y] = centre(hers);
  const move = (to, scale) => {
    const at = ([toX, toY], by) => ({
      transform: `translate(${toX}px,${toY}px) scale(${by}) translate(${-x}px,${-y}px)`,
    });
    for (const mark of marks) mark.path.animate([at([x, y], "1,1"), at(to, scale)], MOVE);
  };
  if (hint.kind === "mirrored") return move([x, y], "-1,1");
  if (hint.kind === "size" && model.length) {
    drawStrokes(over, model, { ...look, opacity: 0.45 });
    return move(centre(boundsOf(model)), extent(boundsOf(model)) / extent(hers));
  }
  if (!hint.path || hint.kind === "other-letter") return play(over, model, { look, arrow: true }).finished;
  if (!["direction", "start", "order"].includes(hint.kind))
    return void drawStrokes(over, [hint.path], { ...look, class: "hint pulses" });
  const { finished } = play(over, [hint.path], { speed: SLOW, arrow: true, look });
  drawMarks(over, [hint.path], { size: 38 }).querySelector("circle").classList.add("pulses");
  return finished;
}

function markUnder(x, level) {
  icon($("over"), level, { x: x - GAUGE / 2, y: BOX - GAUGE - 10, width: GAUGE, height: GAUGE });
}

/** Where a misspelling goes wrong, without giving the word away: a frame on wrong letters, an empty one for a gap. */
function showSlips({ letters, slips }, marks, leftward) {
  if (!letters.length) return;
  $("over").dataset.hint = "spelling";
  const points = marks.flatMap((mark) => mark.points);
  const [, top, , bottom] = boundsOf([points]);
  const [front, back, ahead] = leftward ? [0, 2, -1] : [2, 0, 1];
  for (const [start, end] of slips) {
    const [before, after] = [letters[start - 1]?.bounds[front], letters[end]?.bounds[back]];
    // Going by the ink between its neighbours, since an illegible letter is not among `letters`.
    const between = points
      .map(([x]) => x)
      .filter((x) => !((x - before) * ahead < FRAME || (after - x) * ahead < FRAME));
    const wrong = [...between, ...letters.slice(start, end).flatMap(({ bounds }) => [bounds[0], bounds[2]])];
    const gap = ((before ?? after - ahead * GAUGE) + (after ?? before + ahead * GAUGE)) / 2;
    const xs = wrong.length ? wrong : [gap];
    const [x, y] = [Math.min(...xs) - FRAME, top - FRAME];
    const size = { width: Math.max(...xs) + FRAME - x, height: bottom + FRAME - y, rx: FRAME };
    add($("over"), "rect", { class: `slip hint pulses ${wrong.length ? "" : "gap"}`, x, y, ...size });
  }
  letters.forEach((letter, i) => {
    const wrong = slips.some(([start, end]) => start <= i && i < end);
    markUnder(centre(letter.bounds)[0], wrong ? "incorrect" : letter.level);
  });
}

/** Resolves when she has had time to take it in. */
export function showVerdict(verdict, exercise, marks, drawing) {
  clearHint();
  const wrongAnswer = verdict.right === false;
  showGauge(verdict.level, wrongAnswer ? verdict.written : "");
  let [hint, ink] = [verdict.hint, marks];
  // The model of a hidden answer would give it away.
  let model = exercise.kind === "word" || !verdict.letters ? drawing.strokes : [];
  // A star under a well-made wrong answer would tell her that it is right.
  for (const letter of wrongAnswer ? [] : (verdict.letters ?? [])) {
    const box = letter.bounds;
    if (box) markUnder(centre(box)[0], letter.level);
    if (hint || letter.passed || !letter.hint) continue;
    hint = letter.hint;
    if (!box) continue;
    ink = marks.filter(({ points }) => points.every(([x]) => x >= box[0] && x <= box[2]));
    model = [];
  }
  if (verdict.slips?.length) showSlips(verdict, marks, exercise.leftward);
  const tip = chooseTip(verdict);
  const strokes = marks.map((mark) => mark.points);
  const played = tip
    ? playTip(tip, verdict.passed, strokes, verdict.letters ? [] : model)
    : hint && playHint(hint, ink, model);
  const praise = verdict.passed ? texts.levels[verdict.level] : "";
  const words = tip?.words ?? (hint ? `${praise} ${hintText(hint)}`.trim() : texts.levels[verdict.level]);
  $("said").textContent = words;
  setTimeout(() => {
    chime(verdict.level);
    say("", words);
  }); // after the gauge is painted
  return Promise.all([
    played,
    new Promise((resolve) => setTimeout(resolve, verdict.passed && !hint ? PRAISE_MS : HINT_MS)),
  ]);
}
