// Tracing over the school's font or a photo of a worksheet. The file never leaves the browser.
import { BOX } from "../ink.js";
import { embedded, notify } from "../page.js";
import { forget, keep, kept } from "./kept-file.js";
import { underlay } from "./underlays.js";

const MOST_BYTES = 30 * 2 ** 20; // three times a telephone's photo
const NUDGE = 10; // box units for an arrow key
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const AS_IT_COMES = { x: 0, y: 0, zoom: 0, turn: 0 }; // x and y are before the zoom, which is in doublings

const { lines } = embedded("letter");
const panel = document.getElementById("tracing");
const canvas = document.getElementById("underlay");
const part = (name) => document.getElementById(`tracing-${name}`);
const { key, letter } = panel.dataset;
const placeKey = `${key} place`;
let shown = null;
let place = AS_IT_COMES;

function redraw() {
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, BOX, BOX);
  part("tools").hidden = !shown;
  part("lacks").hidden = !shown?.lacksLetter;
  for (const slider of ["zoom", "turn"]) part(slider).value = place[slider];
  context.translate(BOX / 2, lines[2]);
  context.rotate((place.turn * Math.PI) / 180);
  context.scale(2 ** place.zoom, 2 ** place.zoom);
  context.translate(place.x, place.y);
  shown?.draw(context);
}

const remember = (name, value) => keep(name, value).catch(() => notify(panel.dataset.unkept, "warning"));

function move(right, down) {
  const { x, y } = new DOMMatrix()
    .scale(2 ** -place.zoom)
    .rotate(-place.turn)
    .transformPoint({ x: right, y: down });
  place = { ...place, x: place.x + x, y: place.y + y };
  redraw();
}

/** While she drags the underlay, it lies over the pad and takes the pen. */
function setMoving(moving) {
  part("move").setAttribute("aria-pressed", moving);
  canvas.classList.toggle("moving", moving);
}

part("file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file) return;
  if (file.size > MOST_BYTES) return notify(panel.dataset.tooLarge, "error");
  const bytes = await file.arrayBuffer();
  const opened = await underlay(bytes, letter, lines).catch(() => null);
  if (!opened) return notify(panel.dataset.unreadable, "error");
  document.getElementById("notices").replaceChildren();
  [shown, place] = [opened, AS_IT_COMES];
  await Promise.all([remember(key, bytes), remember(placeKey, place)]);
  redraw();
});

for (const slider of ["zoom", "turn"]) {
  part(slider).addEventListener("input", ({ target }) => {
    place = { ...place, [slider]: target.valueAsNumber };
    redraw();
  });
  part(slider).addEventListener("change", () => remember(placeKey, place));
}

part("move").addEventListener("click", () => setMoving(!canvas.classList.contains("moving")));
part("move").addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  move(...ARROWS[event.key].map((step) => NUDGE * step));
  remember(placeKey, place);
});

let dragged = null;
canvas.addEventListener("pointerdown", (event) => {
  dragged ??= event;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  if (event.pointerId !== dragged?.pointerId) return;
  const unit = BOX / canvas.clientWidth;
  move((event.clientX - dragged.clientX) * unit, (event.clientY - dragged.clientY) * unit);
  dragged = event;
});
canvas.addEventListener("lostpointercapture", () => {
  dragged = null;
  remember(placeKey, place);
});

part("forget").addEventListener("click", async () => {
  await Promise.allSettled([forget(key), forget(placeKey)]);
  shown = null;
  setMoving(false);
  redraw();
});

const [bytes, keptPlace] = await Promise.all([kept(key), kept(placeKey)]).catch(() => []);
if (bytes) {
  [shown, place] = [await underlay(bytes, letter, lines), keptPlace ?? AS_IT_COMES];
  panel.open = true;
  redraw();
}
