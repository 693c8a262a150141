// A child's tile on the teacher's wall.
import { embedded, stamp } from "../page.js";
import { Sheet } from "./sheet.js";

const IDLE_MS = 60_000; // watching a letter twice and thinking takes about half of it
const OFFLINE_MS = 3500; // three roll calls missed
const RECENT = 5;
const MOST_FAULTS = 2;
const PASS_MARK = 0.5;
const SHAPE_NAMES = new Map(embedded("shape-names"));

export const nameOf = (label) => SHAPE_NAMES.get(label) ?? label;

/** Order and direction mean nothing while the shape is wrong. */
export function criteria({ shape, order, direction, right, written, noted }) {
  if (!right) {
    const badge = stamp("wrote");
    badge.querySelector("bdi").textContent = written;
    return [badge];
  }
  const badges = shape < PASS_MARK ? ["shape-false"] : ["shape-true", `order-${order}`, `direction-${direction}`];
  if (!noted) return badges.map(stamp);
  // A tile has little room, and what went wrong says more than what went right.
  const notes = noted.split(" ").map((kind) => `note-${kind}`);
  return [...badges.filter((badge) => badge.endsWith("false")), ...notes].slice(0, MOST_FAULTS).map(stamp);
}

export const gauge = (verdict) => stamp(`gauge-${verdict.level}`);

export class Tile {
  element = stamp("tile");
  #sheet = new Sheet(this.#part("ink"));
  #heardAt = -Infinity;
  #busyAt = 0;

  /** @param {(child: object) => void} open */
  constructor(open) {
    this.#part("face").addEventListener("click", () => open(this.child));
  }

  #part(name) {
    return this.element.querySelector(`.tile-${name}`);
  }

  reset(child) {
    this.child = child;
    this.#part("name").textContent = child.name;
    this.element.querySelector("use").setAttribute("href", `/static/pictures.svg#${child.picture}`);
    if (!this.#sheet.isLive) {
      const next = this.#sheet.next;
      this.#sheet.start(child);
      this.#sheet.next = next;
      this.#part("label").textContent = nameOf(child.label ?? "");
    }
    this.#showVerdicts();
    this.showState();
  }

  follow(event) {
    const now = performance.now();
    const page = this.#sheet.next;
    if (event.type !== "here" || this.#heardAt === -Infinity) this.#busyAt = now;
    this.#heardAt = event.type === "gone" ? -Infinity : now;
    this.#sheet.follow(event);
    if (page && !this.#sheet.next) {
      this.#part("label").textContent = nameOf(page.label);
      this.#part("criteria").replaceChildren();
    }
    if (event.type === "verdict") {
      const others = this.child.verdicts.filter(({ uid }) => uid !== event.uid);
      Object.assign(this.child, { verdicts: [...others, event].slice(-RECENT), stuck: event.stuck, done: event.done });
      this.#part("label").textContent = nameOf(event.label);
      this.#showVerdicts();
    }
    this.showState();
  }

  #showVerdicts() {
    const { verdicts } = this.child;
    this.#part("gauges").replaceChildren(...verdicts.map(gauge));
    this.#part("criteria").replaceChildren(...(verdicts.length ? criteria(verdicts.at(-1)) : []));
  }

  showState() {
    const now = performance.now();
    const { stuck, done } = this.child;
    const states = { offline: now - this.#heardAt > OFFLINE_MS, stuck, done, idle: now - this.#busyAt > IDLE_MS };
    this.element.dataset.state = Object.keys(states).find((state) => states[state]) ?? "writing";
  }
}
