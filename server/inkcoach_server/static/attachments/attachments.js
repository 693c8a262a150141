// Each form is sent as soon as it has a file, chosen or recorded.
import { notify } from "../page.js";
import { record } from "./recorder.js";

const list = document.querySelector(".attachments");
const canRecord = Boolean(navigator.mediaDevices && window.MediaRecorder);
/** @type {AbortController | null} */
let recording = null;

async function recordInto(button) {
  const name = button.textContent;
  recording = new AbortController();
  const listening = () => {
    button.textContent = list.dataset.listening;
    button.setAttribute("aria-pressed", "true");
  };
  try {
    const sound = await record(listening, recording.signal);
    if (!sound) return notify(list.dataset.silent, "warning");
    const files = new DataTransfer();
    files.items.add(new File([sound], "recording.wav"));
    button.form.elements.file.files = files.files;
    button.form.submit();
  } catch {
    notify(list.dataset.refused, "error");
  } finally {
    recording = null;
    button.textContent = name;
    button.removeAttribute("aria-pressed");
  }
}

document.getElementById("no-microphone").hidden = canRecord;
for (const button of list.querySelectorAll(".record")) {
  button.hidden = !canRecord;
  button.addEventListener("click", () => (recording ? recording.abort() : recordInto(button)));
}
list.addEventListener("change", ({ target }) => target.files?.length && target.form.submit());
