// An alphabet's versions: times as the teacher's clock shows them, and a fresh list when the worker changes it.
import "./pads.js";
import { poll } from "../polling.js";

const { standing, url } = document.getElementById("versions").dataset;

for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

poll(url, (now) => now.standing !== standing && location.reload());
