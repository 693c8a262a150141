// Taking this tablet's pairing and unsent work to the laptop's new address. moved.js unpacks them there.
import { isAt } from "../finding.js";

const MOST_CHARACTERS = 2_000_000; // of an address, in Chrome; what does not fit stays here
const form = document.getElementById("moving");

function luggage() {
  const kept = [];
  let room = MOST_CHARACTERS;
  for (const entry of Object.entries(localStorage)) {
    room -= encodeURI(JSON.stringify(entry)).length + 1;
    if (room > 0) kept.push(entry);
  }
  return encodeURI(JSON.stringify({ secret: form.dataset.secret, kept }));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [, host, port = location.port] = form.address.value.trim().match(/^(?:http:\/\/)?([^:/]*)(?::(\d+))?/);
  const origin = `http://${host.replaceAll(",", ".")}:${port || 80}`;
  const found = await isAt(origin, form.dataset.mark);
  form.querySelector("[role=alert]").hidden = found;
  if (found) location.replace(`${origin}/join/moved#${luggage()}`);
});
