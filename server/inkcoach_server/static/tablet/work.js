// What each child is to write, fetched ahead with all that it shows and plays, for when the Wi-Fi drops.
import { BOX } from "../ink.js";
import { fetchAttached } from "./attached.js";
import { boundsOf, centre, pause } from "./parts.js";
import { ask, socket } from "./server.js";

const PEEK_MS = 400; // between children whose work is fetched ahead, so that a school's tablets do not rush the server

/** By child: the exercise in hand, then those ahead. */
export const works = new Map();
const drawings = new Map();
let peeking = 0;

/** Fetched once. Offline, an older version's will do. */
async function fetched(exercise) {
  const key = JSON.stringify([exercise.lesson, exercise.kind, exercise.label, exercise.part]);
  if (drawings.get(key)?.version !== exercise.version) {
    const drawing = await ask("drawing", { exercise });
    if (drawing) drawings.set(key, { ...drawing, version: exercise.version });
  }
  return drawings.get(key);
}

/** The model for an exercise, with the strokes of the `letters` around it: its word's, or a primitive's whole one. */
export async function drawingOf(exercise) {
  const drawing = await fetched(exercise);
  const letters = [];
  for (const label of exercise.kind === "primitive" ? [exercise.label] : exercise.letters)
    letters.push((await fetched({ ...exercise, kind: "letter", label, part: null }))?.strokes ?? []);
  return drawing && { ...drawing, letters };
}

/** The model of one letter of a word, moved onto the place where she wrote it. */
export async function letterAt(exercise, { label, bounds }, rows) {
  const strokes = (await fetched({ ...exercise, kind: "letter", label, part: null }))?.strokes ?? [];
  const [x, y] = centre(bounds);
  const [across, down] = [x - centre(boundsOf(strokes))[0], rows > 1 ? Math.max(Math.floor(y / BOX), 0) * BOX : 0];
  return strokes.map((stroke) => stroke.map((point) => [point[0] + across, point[1] + down]));
}

export async function fetchAhead(child) {
  for (const exercise of works.get(child) ?? []) await Promise.all([drawingOf(exercise), fetchAttached(exercise)]);
}

/**
 * So that the tablet can be handed on while offline.
 * @param {(work: object) => void} peeked
 */
export async function peekAtEveryone(children, peeked) {
  const round = ++peeking;
  for (const { id } of children) {
    await pause(PEEK_MS);
    if (round !== peeking || !socket.connected) return;
    peeked(await ask("peek", { child: id }));
    await fetchAhead(id);
  }
}
