// The lesson form: it shows the fields of the chosen kind, and says at once what an alphabet cannot write.

import { call, notify } from "../page.js";

const TYPING_MS = 250;

const form = /** @type {HTMLFormElement} */ (document.getElementById("lesson"));
const { kind, alphabet, who } = form.elements;
const checked = document.getElementById("checked");
let timer;
let edits = 0;

function showFields() {
  for (const part of form.querySelectorAll("[data-kinds]"))
    part.hidden = !part.dataset.kinds.split(" ").includes(kind.value);
  document.getElementById("some").hidden = who.value !== "some";
}

/** Letters that the new alphabet has too stay ticked. */
async function showLetters() {
  const wanted = alphabet.value;
  const query = new URLSearchParams([
    ["alphabet", wanted],
    ...new FormData(form).getAll("item").map((item) => ["item", item]),
  ]);
  const answer = await fetch(`${form.action}/letters?${query}`).catch(() => null);
  const letters =
    answer?.ok && new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("letters");
  if (!letters) notify(document.getElementById("notices").dataset.offline, "error");
  else if (wanted === alphabet.value) document.getElementById("letters").replaceWith(letters);
}

async function check() {
  const asked = edits;
  const answer = await call(`${form.action}/check`, [...new FormData(form)]);
  if (!answer || asked !== edits) return;
  checked.textContent = answer.problem || answer.warning || answer.items.join(" · ");
  checked.className = answer.problem ? "notice error" : answer.warning ? "notice warning" : "asked";
}

form.addEventListener("input", async ({ target }) => {
  edits += 1;
  showFields();
  if (target.name === "kind") {
    alphabet.value = target.dataset.alphabet;
    form.elements.second.value = "";
  }
  if (target.name === "kind" || target === alphabet) await showLetters();
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_MS);
});

addEventListener("pageshow", showFields);
showFields();
check();
