// Confirming a restore, and waiting while Inkcoach starts again.
import { notify, ourHeaders } from "../page.js";
import { poll } from "../polling.js";

const confirm = document.getElementById("confirm");

function show(restoring) {
  document.getElementById("choice").hidden = restoring;
  document.getElementById("restoring").hidden = !restoring;
}

confirm.disabled = false; // until now a click would have been lost
confirm.addEventListener("click", async () => {
  show(true);
  // The server may stop before it answers.
  const response = await fetch(confirm.dataset.url, { method: "POST", headers: ourHeaders() }).catch(() => null);
  if (response && !response.ok) {
    show(false);
    return notify((await response.json()).message, "error");
  }
  let leaving = false;
  poll(confirm.dataset.outcome, ({ over }) => {
    if (over && !leaving) location.replace(confirm.dataset.outcome);
    leaving ||= over;
  });
});
