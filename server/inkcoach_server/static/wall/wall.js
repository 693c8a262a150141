// The teacher's live wall and its buttons.
import { call, notify, stamp } from "../page.js";
import { setUpBoard } from "./board.js";
import { Sheet } from "./sheet.js";
import { criteria, gauge, nameOf, Tile } from "./tile.js";
import { watch } from "./watch.js";

const byId = (id) => document.getElementById(id);
const list = byId("wall");
const classUrl = `/classes/${list.dataset.classroom}`;
let tiles = [];

function replay(attempt) {
  const item = stamp("replay");
  const sheet = new Sheet(item.querySelector("svg"));
  item.querySelector("button").addEventListener("click", () => sheet.replay(attempt));
  item.querySelector(".tile-criteria").append(gauge(attempt), `${nameOf(attempt.label)} `, ...criteria(attempt));
  item.querySelector("a").href = `/attempts/${attempt.id}`;
  return item;
}

async function open(child) {
  const attempts = await call(`/children/${child.id}/recent`);
  if (!attempts) return;
  Object.assign(byId("child-name"), { textContent: child.name, href: `/children/${child.id}` });
  byId("nothing-yet").hidden = attempts.length > 0;
  byId("replays").replaceChildren(...attempts.map(replay));
  byId("child").showModal();
  for (const pad of byId("replays").querySelectorAll("button")) pad.click();
}

function shown(snapshot, all) {
  tiles = all.sort((one, other) => one.child.name.localeCompare(other.child.name));
  const elements = tiles.map((tile) => tile.element);
  // Left alone when it is the same, or a tile would lose the keyboard's focus.
  if (elements.length !== list.children.length || elements.some((element, i) => element !== list.children[i]))
    list.replaceChildren(...elements);
  byId("pause").setAttribute("aria-pressed", snapshot.paused);
  byId("paused").hidden = !snapshot.paused;
  byId("unlinked").hidden = true;
}

const socket = watch(list, { makeTile: () => new Tile(open), shown });
socket.on("disconnect", () => byId("unlinked").removeAttribute("hidden"));
setUpBoard(socket);
setInterval(() => tiles.map((tile) => tile.showState()), 1000);

for (const [id, path] of [
  ["pause", "pause"],
  ["simulate", "simulation"],
]) {
  byId(id)?.addEventListener("click", async ({ currentTarget: button }) => {
    const answer = await call(`${classUrl}/${path}`, { on: button.getAttribute("aria-pressed") !== "true" });
    if (answer) button.setAttribute("aria-pressed", answer.on);
  });
}
for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => byId(button.dataset.opens).showModal());
}
for (const button of document.querySelectorAll("#letters .letter")) {
  button.addEventListener("click", async () => {
    byId("letters").close();
    const answer = await call(`${classUrl}/letter`, { label: button.value });
    if (answer) notify(answer.message);
  });
}
