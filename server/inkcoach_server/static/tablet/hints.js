// The one hint, played on her own ink.
import { add, BOX, drawMarks, drawStrokes, play } from "../ink.js";
import { clearNote } from "../notes.js";
import { pad } from "./pad.js";
import { $, animate, boundsOf, centre, extent, icon } from "./parts.js";

const SLOW = 0.3; // box units a millisecond
const MARK = 130; // thousandths of the pad's height, under a letter of a word
const FRAME = 35; // box units around a wrong letter
const GAP = 130; // box units: the room that a missing letter is shown at either end of a word
const MOVE = { delay: 500, duration: 1400 };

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
  const [over, look, arrow] = [$("over"), { class: "hint", "stroke-width": 36 * pad.line }, 46 * pad.unit];
  over.dataset.hint = hint.kind;
  const hers = boundsOf(marks.map((mark) => mark.points));
  const [x, y] = centre(hers);
  const move = (to, scale) => {
    const at = ([toX, toY], by) => ({
      transform: `translate(${toX}px,${toY}px) scale(${by}) translate(${-x}px,${-y}px)`,
    });
    for (const mark of marks) animate(mark.path, [at([x, y], "1,1"), at(to, scale)], MOVE);
  };
  if (hint.kind === "mirrored") return move([x, y], "-1,1");
  if (hint.kind === "size" && model.length) {
    drawStrokes(over, model, { ...look, opacity: 0.45 });
    return move(centre(boundsOf(model)), extent(boundsOf(model)) / extent(hers));
  }
  if (!hint.path || hint.kind === "other-letter") return play(over, model, { look, arrow }).finished;
  if (!["direction", "start", "order"].includes(hint.kind))
    return void drawStrokes(over, [hint.path], { ...look, class: "hint pulses" });
  const { finished } = play(over, [hint.path], { speed: SLOW, arrow, look });
  drawMarks(over, [hint.path], { size: arrow }).querySelector("circle").classList.add("pulses");
  return finished;
}

const rowOf = (bounds) => Math.max(Math.floor(centre(bounds)[1] / BOX), 0);

/** At the foot of the pad or, on a sheet of several lines, of the letter's own. A sentence's good letters get none. */
export function markUnder(bounds, level, { rows }) {
  if (rows > 1 && level.endsWith("good")) return;
  const [side, [, top, , height]] = [MARK * pad.unit * (rows > 1 ? 1.5 : 1), pad.frame];
  const foot = rows > 1 ? (rowOf(bounds) + 1) * BOX + side / 4 : top + height;
  icon($("over"), level, { x: centre(bounds)[0] - side / 2, y: foot - 1.15 * side, width: side, height: side });
}

/** Where a misspelling goes wrong, without giving the word away: a frame on wrong letters, an empty one for a gap. */
export function showSlips({ letters, slips }, leftward, drawing) {
  $("over").dataset.hint = "spelling";
  const [front, back, ahead] = leftward ? [0, 2, -1] : [2, 0, 1];
  const row = (letter) => (drawing.rows > 1 ? rowOf(letter.bounds) : 0);
  for (const [start, end] of slips) {
    const first = letters[start < end ? start : Math.max(start - 1, 0)];
    const isBeside = (letter) => letter && row(letter) === row(first);
    const line = letters.filter(isBeside);
    const [top, bottom] = [
      Math.min(...line.map((each) => each.bounds[1])),
      Math.max(...line.map((each) => each.bounds[3])),
    ];
    const [before, after] = [
      letters[start - 1]?.bounds[front],
      isBeside(letters[end]) ? letters[end].bounds[back] : null,
    ];
    const wrong = letters
      .slice(start, end)
      .filter(isBeside)
      .flatMap(({ bounds }) => [bounds[0], bounds[2]]);
    const gap = ((before ?? after - ahead * GAP) + (after ?? before + ahead * GAP)) / 2;
    const xs = wrong.length ? wrong : [gap];
    const [x, y] = [Math.min(...xs) - FRAME, top - FRAME];
    const size = { width: Math.max(...xs) + FRAME - x, height: bottom + FRAME - y, rx: FRAME };
    add($("over"), "rect", { class: `slip hint pulses ${wrong.length ? "" : "gap"}`, x, y, ...size });
  }
  letters.forEach((letter, i) => {
    const wrong = slips.some(([start, end]) => start <= i && i < end);
    markUnder(letter.bounds, wrong ? "incorrect" : letter.level, drawing);
  });
}
