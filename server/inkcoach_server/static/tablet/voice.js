// Sounds and speech. They are extras: the workbook is whole without them.
import { texts } from "./parts.js";

const TUNES = { "very-good": [523, 659, 784], good: [523, 659], average: [440], incorrect: [392] }; // Hz
const NOTE_SECONDS = 0.13;

const player = new Audio();
let speaker = null;
let attachments = [];

/** Only a voice on the tablet itself, since the others send a child's name away. */
function voice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  return voices.find((each) => each.localService && each.lang.startsWith(document.documentElement.lang));
}
voice(); // browsers load their voices at the first request

export function setAttachments(list) {
  attachments = list;
}

/** The address of the teacher's `sound` or `picture` for a text. */
export function attached(text, kind) {
  const found = attachments.find((each) => each.kind === kind && each.text === text);
  return found && `/tablet/attachments/${found.id}`;
}

export const canSay = (text) => Boolean(attached(text, "sound") || voice());

export function hush() {
  player.pause();
  window.speechSynthesis?.cancel();
}

/** The teacher's recording of `text` if there is one, else the tablet's voice, after any `instruction`. */
export function say(text, instruction = "") {
  hush();
  const [recording, chosen] = [attached(text, "sound"), voice()];
  if (recording) {
    player.src = recording;
    player.play().catch(() => {}); // iOS refuses until she has tapped
  } else if (chosen) {
    // Voices spell out a word in capitals.
    const utterance = new SpeechSynthesisUtterance(`${instruction} ${text.toLowerCase()}`);
    speechSynthesis.speak(Object.assign(utterance, { voice: chosen, lang: chosen.lang, rate: 0.9 }));
  }
}

export const hintText = (hint) => texts.hints[hint.kind].replace("{part}", texts.parts[hint.name ?? "other"]);

/** Call it from a tap: before one, browsers keep a page silent. */
export function wake() {
  if (window.AudioContext) speaker ??= new AudioContext();
  speaker?.resume();
}

export function chime(level) {
  if (speaker?.state !== "running") return;
  TUNES[level].forEach((frequency, i) => {
    const at = speaker.currentTime + i * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker, { gain: 0.12 })];
    volume.gain.setTargetAtTime(0, at, NOTE_SECONDS);
    note.connect(volume).connect(speaker.destination);
    note.start(at);
    note.stop(at + 6 * NOTE_SECONDS);
  });
}
