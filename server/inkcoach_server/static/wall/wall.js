// The teacher's live wall and its buttons.
import { call, stamp } from "../page.js";
import { setUpBoard } from "./board.js";
import { arrange } from "./layout.js";
import { setUpLetters } from "./letters.js";
import { Sheet } from "./sheet.js";
import { criteria, gauge, nameOf, Tile } from "./tile.js";
import { watch } from "./watch.js";

const byId = (id) => document.getElementById(id);
const list = byId("wall");
const classUrl = `/classes/${list.dataset.classroom}`;
let tiles = [];
let opened = null;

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
  opened = child;
  byId("is-away").setAttribute("aria-pressed", child.away);
  byId("nothing-yet").hidden = attempts.length > 0;
  byId("replays").replaceChildren(...attempts.map(replay));
  byId("child").showModal();
  for (const pad of byId("replays").querySelectorAll("button")) pad.click();
}

function shown(snapshot, all) {
  tiles = all;
  arrange(tiles);
  list.hidden = !tiles.length;
  byId("no-children").hidden = tiles.length > 0;
  byId("no-lesson").hidden = snapshot.lesson || !tiles.length;
  byId("send").disabled = !snapshot.lesson;
  byId("turns").value = snapshot.turn_minutes ?? "";
  byId("pause").setAttribute("aria-pressed", snapshot.paused);
  byId("paused").hidden = !snapshot.paused;
  byId("unlinked").hidden = true;
}

const socket = watch(list, { makeTile: () => new Tile(open), shown, followed: () => arrange(tiles) });
socket.on("disconnect", () => byId("unlinked").removeAttribute("hidden"));
setUpBoard(socket);
setUpLetters(`${classUrl}/letter`);
setInterval(() => arrange(tiles), 1000);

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
byId("turns").addEventListener("change", ({ target: { value } }) => {
  call(`${classUrl}/turns`, { minutes: value ? Number(value) : null });
});
byId("is-away").addEventListener("click", async () => {
  if (await call(`/children/${opened.id}/away`, { on: !opened.away })) byId("child").close();
});
