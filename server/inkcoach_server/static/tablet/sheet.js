// One exercise: she writes, the letter is complete, it is marked.
import { Pen } from "../pen.js";
import { clearHint, playHint, showGauge, showVerdict } from "./feedback.js";
import { cover, replay, showModel, showWord } from "./model.js";
import { $, onPress } from "./parts.js";
import { ask, pause, tell } from "./server.js";
import { forgetTips } from "./tips.js";
import { hintText, say } from "./voice.js";

const REST_MS = 1800; // with every part there; time enough to lift the pen and go over a line again
const BECKON_MS = 6000; // longer than she thinks between strokes
const STREAM_MS = 100;
const KEPT_MS = 1000;
// The protocol's limits.
const MAX_LIVE_POINTS = 500;
const MAX_STROKES = 200;
const MAX_POINTS = 10_000;

export class Sheet {
  exercise = null;
  #drawing = null;
  #written = new Map();
  #word = null;
  #turn = 0; // counts changes to the ink, so that an answer about older ink is ignored
  #streamed = new WeakMap();
  #skip = () => {};

  /**
   * @param {object} on
   * @param {(exercise: object, strokes: number[][][]) => Promise<object | null>} on.submit gives the verdict, if any
   * @param {() => void} on.free she has seen the verdict, or rubbed everything out
   */
  constructor(on) {
    this.on = on;
    this.pen = new Pen(
      $("pad"),
      { start: () => this.#start(), end: (mark) => this.#end(mark), rub: (marks) => this.#rubbed(marks) },
      $("ink"),
    );
    const press = (id, action) => onPress($(id), () => this.pen.writing?.moved || action());
    press("done", () => this.#submit());
    press("next", () => this.#skip());
    press("model", () => replay(this.exercise, this.#drawing));
    press("rub", () => (this.#isFollowed ? this.pen.rub(this.pen.marks) : this.pen.undo()));
    setInterval(() => this.pen.writing && this.#stream(this.pen.writing), STREAM_MS);
  }

  /** Whether a change of exercise would take away her ink, or her verdict. */
  get busy() {
    return Boolean(this.exercise && (!this.pen.enabled || this.pen.marks.length || this.pen.writing));
  }

  get #isFollowed() {
    return ["letter", "primitive"].includes(this.exercise.kind);
  }

  show(exercise, drawing) {
    [this.exercise, this.#drawing] = [exercise, drawing];
    const word = exercise.word && [exercise.lesson, exercise.word, exercise.help].join();
    if (word && word !== this.#word) [this.#word, this.#written] = [word, new Map()];
    for (const box of this.#written.keys()) if (word && !exercise.levels[box]) this.#written.delete(box);
    const { kind, label, help, step } = exercise;
    Object.assign($("sheet").dataset, { kind, label, help, step });
    this.pen.clear();
    this.#enter("writing");
    showGauge(null);
    showWord(exercise, this.#written);
    showModel(exercise, drawing);
  }

  /** The teacher has attached or removed a sound or picture. Her ink stays. */
  showAgain() {
    if (this.exercise && this.pen.enabled) showModel(this.exercise, this.#drawing);
  }

  /** For the next child. */
  close() {
    this.exercise = this.#word = null;
    this.pen.clear();
    this.pen.handOver();
    forgetTips();
    this.#enter("closed");
  }

  /** The teacher has the class's attention: nothing is handed in behind the curtain. */
  hold() {
    if (this.pen.enabled) this.#turn++;
  }

  #enter(state) {
    $("sheet").dataset.state = state;
    this.pen.enabled = state === "writing";
    this.#changed();
    if (state !== "marked") clearHint();
  }

  #changed() {
    const turn = ++this.#turn;
    // Ink that is not handed in for her would otherwise wait for ever on a child who has forgotten the tick.
    $("done").classList.remove("beckons");
    setTimeout(() => turn === this.#turn && $("done").classList.add("beckons"), BECKON_MS);
    $("done").disabled = $("rub").disabled = !(this.pen.enabled && this.pen.marks.length);
  }

  #start() {
    this.#turn++;
    $("done").classList.remove("beckons");
    clearHint();
    cover(this.exercise);
  }

  #stream(mark) {
    for (let from = this.#streamed.get(mark) ?? 0; from < mark.points.length; from += MAX_LIVE_POINTS) {
      const points = mark.points.slice(from, from + MAX_LIVE_POINTS).map((point) => point.slice(0, 2));
      tell("ink", { stroke: mark.number, points, width: this.#drawing.width });
    }
    this.#streamed.set(mark, mark.points.length);
  }

  #end(mark) {
    this.#stream(mark);
    if (this.pen.marks.length >= MAX_STROKES) this.#submit();
    else this.#follow();
  }

  #rubbed(marks) {
    tell("rub", { strokes: marks.map((mark) => mark.number) });
    clearHint();
    this.#follow();
    // Later, since a palm is rubbed out just as the stylus lands.
    setTimeout(() => this.exercise && !this.busy && this.on.free());
  }

  /** Only a letter with all its parts is handed in for her: half of one waits for as long as she thinks. */
  async #follow() {
    this.#changed();
    if (!this.pen.marks.length || !this.#isFollowed) return;
    const turn = this.#turn;
    const answer = await ask("stroke", { exercise: this.exercise, strokes: this.#strokes() });
    if (!answer || turn !== this.#turn) return;
    if (answer.hint) {
      playHint(answer.hint, [], this.#drawing.strokes);
      say("", hintText(answer.hint));
    }
    if (!answer.complete) return;
    await pause(REST_MS);
    if (turn === this.#turn) this.#submit();
  }

  /** Her ink, thinned if a long scribble has passed the limit. */
  #strokes() {
    const { strokes } = this.pen;
    const every = Math.ceil(strokes.flat().length / (MAX_POINTS - MAX_STROKES));
    return strokes.map((points) => points.filter((_, i) => i % every === 0));
  }

  async #submit() {
    const { exercise, pen } = this;
    if (!pen.enabled || !pen.marks.length) return;
    if (pen.writing) pen.rub([pen.writing]);
    const strokes = this.#strokes();
    this.#enter("sent");
    let turn = this.#turn;
    const verdict = await this.on.submit(exercise, strokes);
    if (turn !== this.#turn) return;
    this.#enter("marked");
    turn = this.#turn;
    if (!verdict) showGauge("kept");
    const seen = verdict ? showVerdict(verdict, exercise, pen.marks, this.#drawing) : pause(KEPT_MS);
    if (exercise.word)
      showWord(exercise, this.#written.set(exercise.box, { strokes, level: verdict?.level ?? "cloud" }));
    await Promise.race([seen, new Promise((resolve) => (this.#skip = resolve))]);
    if (turn !== this.#turn) return;
    this.exercise = null;
    this.on.free();
  }
}
