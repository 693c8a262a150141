// One child's writing area, as the wall shows it.
import { add, BOX, BOX_LINES, drawGuides, drawStrokes, pathData, play } from "../ink.js";

const LOOK = { "stroke-width": 34 }; // thicker than on the tablet, since a tile is small
const MOST_ROWS = 6;
const MOST_POINTS = 10_000; // a child who scribbles without end must not slow the wall

export class Sheet {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.start({});
  }

  /** @param {{width?: number, lines?: number[], strokes?: number[][][]}} page */
  start({ width, lines, strokes = [] }) {
    const xs = strokes.flat().map(([x]) => x);
    // A stored word has no width: give it the margin on the right that it has on the left.
    width ??= Math.max(...xs) > BOX ? Math.max(...xs) + Math.max(Math.min(...xs), 0) : BOX;
    [this.width, this.rows] = [width, 1];
    this.#frame(strokes.flat());
    this.svg.replaceChildren();
    drawGuides(this.svg, "baseline", lines ?? BOX_LINES, width);
    this.earlier = drawStrokes(this.svg, strokes, LOOK);
    this.group = drawStrokes(this.svg, [], LOOK);
    this.live = new Map();
    this.next = null;
  }

  /** A sentence runs on to further lines, which come into view as she reaches them. */
  #frame(points) {
    const most = this.width > 2 * BOX ? MOST_ROWS : 1;
    for (const [, y] of points) this.rows = Math.min(Math.max(this.rows, Math.ceil(y / BOX - 0.2)), most);
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.rows * BOX}`);
  }

  /** Her finished letter stays in view until she begins the next. */
  follow(event) {
    if (event.type === "exercise") this.next = event;
    if (event.type === "rub") for (const number of event.strokes) this.live.get(number)?.path.remove();
    if (event.type !== "ink" || !event.points.length) return;
    if (this.next) this.start(this.next);
    this.earlier.replaceChildren();
    if (!this.live.has(event.stroke)) this.live.set(event.stroke, { points: [], path: add(this.group, "path") });
    const { points, path } = this.live.get(event.stroke);
    if (points.length > MOST_POINTS) return;
    points.push(...event.points);
    this.#frame(event.points);
    path.setAttribute("d", pathData(points));
  }

  /** Whether live ink is on show, which a snapshot would wipe. */
  get isLive() {
    return this.live.size > 0 && !this.next;
  }

  /** @param {{strokes: number[][][], lines: number[]}} attempt */
  replay(attempt) {
    this.start(attempt);
    this.earlier.setAttribute("opacity", 0.15);
    play(this.svg, attempt.strokes, { timed: true, look: LOOK });
  }
}
