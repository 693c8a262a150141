// The workbook: who has the tablet, what she is to write, and what happens when the link drops.
import { stamp } from "../page.js";
import { demonstrate } from "./demonstration.js";
import { $, onPress, showChild, textOf, texts } from "./parts.js";
import { ask, drawingOf, Outbox, pause, socket, tell } from "./server.js";
import { Sheet } from "./sheet.js";
import { attached, chime, hush, say, setAttachments, wake } from "./voice.js";

const PATIENCE_MS = 3000; // for a verdict; then the attempt waits in the outbox and she goes on
const IDLE_MS = 300_000; // then the pictures come back, so that the next child does not write as the last
const PEEK_MS = 400; // between children whose work is fetched ahead, so that a school's tablets do not rush the server

/** Each child's exercise in hand, then those ahead. */
const works = new Map();
const awaited = new Map();
let children = [];
let child = null;
let celebrating = false;
let showing = 0;
let peeking = 0;
let idling = null;

const outbox = new Outbox(answered);
const sheet = new Sheet({ submit, free: showWork });
const showScreen = (name) => Object.assign(document.body.dataset, { screen: name });
const patiently = (answer) => Promise.race([answer, pause(PATIENCE_MS)]);

function keep(work) {
  // Until her outbox is empty, the tablet is ahead of the server.
  if (!work || (outbox.holdsWorkOf(work.child) && works.has(work.child))) return;
  works.set(work.child, work.exercise ? [work.exercise, ...work.ahead] : []);
  if (work.child === child?.id) showWork();
}

async function fetchAhead(id) {
  for (const exercise of works.get(id) ?? []) await drawingOf(exercise);
}

/** So that the tablet can be handed on while offline. */
async function peekAtEveryone() {
  const round = ++peeking;
  for (const { id } of children) {
    await pause(PEEK_MS);
    if (round !== peeking || !socket.connected) return;
    const work = id !== child?.id && (await ask("peek", { child: id }));
    if (id !== child?.id) keep(work);
    await fetchAhead(id);
  }
}

async function showWork() {
  if (!child || sheet.busy) return;
  const [turn, exercise] = [++showing, works.get(child.id)?.[0]];
  $("progress").value = celebrating ? 1 : (exercise?.progress ?? 0);
  if (celebrating) return celebrate();
  const drawing = exercise && (await drawingOf(exercise));
  if (turn !== showing || !child || sheet.busy) return;
  if (!drawing) {
    sheet.close();
    return showScreen("waiting");
  }
  showScreen("sheet");
  if (JSON.stringify(exercise) !== JSON.stringify(sheet.exercise)) sheet.show(exercise, drawing);
  fetchAhead(child.id);
}

function celebrate() {
  if (document.body.dataset.screen === "finished") return;
  showScreen("finished");
  chime("very-good");
  say("", texts.finished);
}

async function submit(exercise, strokes) {
  const uid = outbox.add(child.id, exercise, strokes);
  const work = works.get(child.id);
  // Should no answer come, she goes on as if she had passed.
  if (work.length > 1 && work[0].lesson === exercise.lesson && work[0].step === exercise.step) work.shift();
  const answer = socket.connected && (await patiently(new Promise((resolve) => awaited.set(uid, resolve))));
  awaited.delete(uid);
  $("offline").hidden = Boolean(answer);
  return answer?.verdict ?? null;
}

function answered(attempt, answer) {
  $("offline").hidden = true;
  awaited.get(attempt.uid)?.(answer);
  if (attempt.child === child?.id && answer.finished) celebrating = true;
  if (!answer.error) keep(answer);
  else if (attempt.child === child?.id) ask("sit", { child: child.id }).then(keep);
}

function seat(chosen) {
  child = chosen;
  document.body.dataset.hand = child.hand;
  for (const id of ["me", "finished"]) showChild($(id), child);
}

async function sit(chosen) {
  if (child) return; // two hands, two pictures
  wake();
  seat(chosen);
  const answer = ask("sit", { child: chosen.id }).then(keep);
  await patiently(answer);
  showWork();
}

function leave() {
  [child, celebrating] = [null, false];
  sheet.close();
  hush();
  tell("leave", {});
  showScreen("children");
}

function layOutChildren() {
  // As many columns as make the pictures largest, with the whole class on one screen.
  const side = (columns) => Math.min(innerWidth / columns, innerHeight / Math.ceil(children.length / columns));
  const columns = children.map((_, i) => i + 1).reduce((best, each) => (side(each) > side(best) ? each : best), 1);
  $("children").style.setProperty("--columns", columns);
}

function showClass(room) {
  if (!room) return;
  if (room.language !== document.documentElement.lang && !sheet.busy) return location.reload();
  const attachedToHers = () => ["sound", "picture"].map((kind) => attached(textOf(sheet.exercise ?? {}), kind)).join();
  const before = attachedToHers();
  setAttachments(room.attachments);
  if (attachedToHers() !== before) sheet.showAgain();
  $("paused").hidden = !room.paused;
  if (room.paused) holdStill();
  if (JSON.stringify(room.children) !== JSON.stringify(children)) {
    children = room.children;
    $("children").replaceChildren(
      ...children.map((each) => {
        const button = stamp("child");
        showChild(button, each);
        onPress(button, () => sit(each));
        return button;
      }),
    );
    layOutChildren();
  }
  const seated = children.find((each) => each.id === child?.id);
  if (seated) seat(seated);
  else if (child) leave();
  peekAtEveryone();
}

function holdStill() {
  sheet.hold();
  hush();
}

socket.on("connect", async () => {
  $("offline").hidden = true;
  outbox.flush();
  if (child) ask("sit", { child: child.id }).then(keep);
  let room = null;
  while (socket.connected && !room) room = (await ask("class")) ?? (await pause(PATIENCE_MS));
  showClass(room);
});
socket.on("disconnect", () => {
  $("offline").hidden = false;
  for (const resolve of awaited.values()) resolve(null);
});
socket.on("connect_error", () => {
  $("offline").hidden = false;
});
socket.on("class", showClass);
socket.on("work", keep);
socket.on("unseated", (who) => who.child === child?.id && leave());
socket.on("demonstration", (event) => {
  holdStill();
  demonstrate(event);
});

onPress($("me"), () => sheet.pen.writing?.moved || leave());
onPress($("more"), () => {
  celebrating = false;
  showWork();
});
window.addEventListener("pointerdown", () => {
  clearTimeout(idling);
  idling = setTimeout(() => sheet.busy || leave(), IDLE_MS);
});
window.addEventListener("resize", layOutChildren);
for (const name of ["gesturestart", "contextmenu"]) document.addEventListener(name, (event) => event.preventDefault());
