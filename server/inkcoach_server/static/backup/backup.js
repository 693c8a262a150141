// Saving a backup, and sending one to be looked into.
import { notify, ourHeaders } from "../page.js";

const PIECE_BYTES = 8 * 2 ** 20; // well under the server's limit for one request

const [save, restore] = ["save", "restore"].map((id) => document.getElementById(id));

/** The whole answer. A failure is shown as a notice and gives null. */
async function post(url, body) {
  try {
    const response = await fetch(url, { method: "POST", headers: ourHeaders(), body });
    if (response.ok) return { headers: response.headers, content: await response.blob() };
    notify((await response.json()).message, "error");
  } catch {
    notify(document.getElementById("notices").dataset.offline, "error");
  }
  return null;
}

save?.addEventListener("click", async () => {
  save.disabled = true;
  notify(save.dataset.busy);
  const answer = await post(save.dataset.url);
  save.disabled = false;
  if (!answer) return;
  const download = answer.headers.get("Content-Disposition").split("filename=")[1];
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(answer.content), download }).click();
  document.getElementById("last-backup").textContent = save.dataset.last;
  notify(save.dataset.done);
});

async function send(file) {
  for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
    const piece = file.slice(offset, offset + PIECE_BYTES);
    if (!(await post(`${restore.dataset.url}?offset=${offset}`, piece))) return false;
  }
  return true;
}

restore.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = restore.querySelector("button");
  button.disabled = true;
  notify(restore.dataset.busy);
  if (await send(restore.querySelector("[type=file]").files[0])) restore.submit();
  else button.disabled = false;
});

// Once this script can answer them, and again after the Back button.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll("button:disabled")) button.disabled = false;
});
