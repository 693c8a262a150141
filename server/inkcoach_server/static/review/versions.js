// An alphabet's versions: times as the teacher's clock shows them, and a fresh list when the worker changes it.
import { call } from "../page.js";
import "./pads.js";

const POLL_MS = 1500;
const { standing, url } = document.getElementById("versions").dataset;

for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

async function follow() {
  const now = document.hidden ? null : await call(url);
  if (now && now.standing !== standing) location.reload();
  else setTimeout(follow, POLL_MS);
}

setTimeout(follow, POLL_MS);
