// The teacher draws, and every tablet shows it as it is drawn.
import { drawGuides } from "../ink.js";
import { Pen } from "../pen.js";

const SEND_MS = 50;

export function setUpBoard(socket) {
  const pad = document.getElementById("pad");
  const send = (mark) => {
    const points = mark?.points.slice(mark.sent ?? 0) ?? [];
    if (!points.length || !socket.connected) return;
    mark.sent = mark.points.length;
    socket.emit("demonstrate", { type: "ink", stroke: mark.number, points });
  };
  const resend = () => {
    socket.emit("demonstrate", { type: "clear" });
    for (const mark of pen.marks) send(Object.assign(mark, { sent: 0 }));
  };
  drawGuides(pad, "four");
  const pen = new Pen(pad, { end: send, rub: resend });
  setInterval(() => send(pen.writing), SEND_MS);
  const wipe = () => {
    pen.clear();
    resend();
  };
  socket.on("connect", () => document.getElementById("board").open && resend());
  document.getElementById("wipe").addEventListener("click", wipe);
  document.querySelector("[data-opens=board]").addEventListener("click", wipe);
  document.getElementById("board").addEventListener("close", () => socket.emit("demonstrate", { type: "end" }));
}
