// Writing on an <svg> with a stylus, a finger or a mouse, by a hand that also rests on the glass.
import { add, distance, drawStrokes, last, pathData } from "./ink.js";

const PALM_PX = 90; // a wider contact is a palm; a fingertip reads up to about 60 on an iPad
const STILL_PX = 10; // a touch that has moved less is resting or tapping
const RESTING_MS = 900; // a still touch that lasts longer is no dot
const PALM_LEAD_MS = 1500; // a touch this shortly before the stylus lands was the writing hand
const STYLUS_MS = 10_000; // touches are ignored for this long after the stylus, which covers a pause for thought
const PIECE = 32; // points. A growing stroke is shown in pieces, so that a frame repaints only the newest

/** Safari's Scribble, text selection and zoom take strokes unless the touch events themselves are refused. */
const GESTURES = ["touchstart", "touchmove", "touchend", "gesturestart", "contextmenu", "selectstart", "dblclick"];
const refuse = (event) => event.cancelable && event.preventDefault();

function guard(element) {
  for (const name of GESTURES) element.addEventListener(name, refuse, { passive: false });
}

/**
 * @typedef {object} Mark a stroke, finished or not
 * @property {number} number counts from 0 since `clear`, and is never used twice
 * @property {number[][]} points whole [x, y, ms] in the viewBox's unit, then a stylus's pressure from 0 to 1
 */

export class Pen {
  /** Whether new strokes are taken. */
  enabled = true;
  /** @type {Mark[]} the finished strokes */
  marks = [];
  #writer = null;
  #waiting = new Map();
  #count = 0;
  #began = null;
  #stylusAt = -Infinity;
  #frame = null;

  /**
   * The pen shows its own ink, in `layer`, at once.
   * @param {SVGSVGElement} svg
   * @param {{start?: (mark: Mark) => void, end?: (mark: Mark) => void, rub?: (marks: Mark[]) => void}} on
   *   `rub` follows `undo`, and any stroke, finished or not, that turns out to be a palm or is cancelled
   * @param {Element} layer
   */
  constructor(svg, on = {}, layer = svg) {
    this.svg = svg;
    this.on = on;
    this.group = drawStrokes(layer, [], { class: "written" });
    Object.assign(svg.style, { touchAction: "none", userSelect: "none", webkitUserSelect: "none" });
    guard(svg);
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    window.addEventListener("pointermove", (event) => this.#move(event));
    window.addEventListener("pointerup", (event) => this.#up(event));
    window.addEventListener("pointercancel", (event) => this.#up(event));
  }

  /** The finished strokes, as the server takes them. */
  get strokes() {
    return this.marks.map((mark) => mark.points);
  }

  /** @returns {Mark | null} the stroke being drawn */
  get writing() {
    return this.#writer;
  }

  undo() {
    this.rub(this.marks.slice(-1));
  }

  /** @param {Mark[]} marks */
  rub(marks) {
    for (const mark of marks) for (const path of [mark.path, ...mark.pieces]) path.remove();
    if (marks.includes(this.#writer)) this.#writer = null;
    this.marks = this.marks.filter((mark) => !marks.includes(mark));
    if (marks.length) this.on.rub?.(marks);
  }

  /** A blank page, on which numbers and times start again. */
  clear() {
    this.group.replaceChildren();
    this.#waiting.clear();
    [this.marks, this.#writer, this.#count, this.#began] = [[], null, 0, null];
  }

  /** Someone else has the tablet, and may use a finger at once. */
  handOver() {
    this.#stylusAt = -Infinity;
  }

  #down(event) {
    guard(event.target); // its touch events go on coming to it, even once it is off the page
    if (!this.enabled || event.button) return;
    event.preventDefault();
    const { pointerId: id, pointerType: tool, timeStamp: time } = event;
    if (tool === "touch" && (time - this.#stylusAt < STYLUS_MS || Math.max(event.width, event.height) > PALM_PX))
      return;
    if (tool === "pen") {
      this.#stylusAt = time;
      this.#waiting.clear();
      this.rub(this.marks.filter((mark) => mark.tool === "touch" && time - mark.liftedAt < PALM_LEAD_MS));
    }
    const writer = this.#writer;
    // A mouse or stylus that comes down again has lost its lift, outside the window.
    if (writer && tool !== "touch" && writer.tool === tool) this.#finish(time);
    else if (writer && (tool === "pen" || (!writer.moved && time - writer.landedAt > RESTING_MS))) this.rub([writer]);
    this.#began ??= time;
    const mark = { id, tool, landedAt: time, from: [event.clientX, event.clientY], moved: false, points: [] };
    Object.assign(mark, { pieces: [], layout: this.#layout() });
    this.#extend(mark, [event]);
    if (!this.#writer) return this.#begin(mark);
    this.#writer.crowded = mark.crowded = true;
    this.#waiting.set(id, mark);
  }

  #move(event) {
    const writer = this.#writer;
    const mark = writer?.id === event.pointerId ? writer : this.#waiting.get(event.pointerId);
    if (!mark || this.#hasTurned(mark)) return;
    const between = event.getCoalescedEvents?.(); // absent on plain http, and empty on some browsers
    this.#extend(mark, between?.length ? between : [event]);
    if (mark.tool === "touch" && Math.max(event.width, event.height) > PALM_PX && !mark.moved) {
      this.#waiting.delete(mark.id);
      if (mark === writer) this.rub([mark]);
    } else if (mark === writer) {
      this.#frame ??= requestAnimationFrame(() => this.#paint());
    } else if (mark.moved && !writer?.moved) {
      // Of several fingers, the first to move is the one that writes.
      this.rub(writer ? [writer] : []);
      this.#waiting.delete(mark.id);
      this.#begin(mark);
    }
  }

  #up(event) {
    this.#waiting.delete(event.pointerId);
    const mark = this.#writer;
    if (mark?.id !== event.pointerId || this.#hasTurned(mark)) return;
    if (mark.tool === "pen") this.#stylusAt = event.timeStamp;
    const rested =
      mark.tool === "touch" && !mark.moved && (mark.crowded || event.timeStamp - mark.landedAt > RESTING_MS);
    if (event.type === "pointercancel" || rested) return this.rub([mark]);
    this.#extend(mark, [event]);
    this.#finish(event.timeStamp);
  }

  #begin(mark) {
    if (mark.moved) this.#waiting.clear();
    this.#writer = Object.assign(mark, {
      number: this.#count++,
      path: add(this.group, "path", { d: pathData(mark.points) }),
    });
    this.on.start?.(mark);
  }

  /** Once a frame, however many points have come. */
  #paint() {
    this.#frame = null;
    if (!this.#writer) return;
    const { path, pieces, points } = this.#writer;
    const next = () => points.slice(pieces.length * PIECE, (pieces.length + 1) * PIECE + 1);
    while (next().length > PIECE) {
      const piece = this.group.appendChild(path.cloneNode());
      piece.setAttribute("d", pathData(next()));
      pieces.push(piece);
    }
    path.setAttribute("d", pathData(next()));
  }

  #finish(time) {
    const mark = Object.assign(this.#writer, { liftedAt: time });
    for (const piece of mark.pieces.splice(0)) piece.remove();
    mark.path.setAttribute("d", pathData(mark.points));
    if (mark.moved) this.#waiting.clear();
    this.#writer = null;
    this.marks.push(mark);
    this.on.end?.(mark);
  }

  #layout() {
    return [innerWidth, this.svg.getScreenCTM().a].join();
  }

  /** If the page has turned or changed size under a stroke, that stroke is no longer her movement, and goes. */
  #hasTurned(mark) {
    if (mark.layout === this.#layout()) return false;
    this.#waiting.delete(mark.id);
    if (mark === this.#writer) this.rub([mark]);
    return true;
  }

  #extend(mark, events) {
    const toBox = this.svg.getScreenCTM().inverse(); // asked each time, since the page may have scrolled
    for (const event of events) {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBox);
      const before = last(mark.points);
      const point = [x, y, Math.max(event.timeStamp - this.#began, before?.[2] ?? 0)].map(Math.round);
      if (before && !distance(before, point)) continue;
      if (mark.tool === "pen") point.push(Math.round(100 * event.pressure) / 100);
      mark.moved ||= distance(mark.from, [event.clientX, event.clientY]) > STILL_PX;
      mark.points.push(point);
    }
  }
}
