// Sending one letter to every tablet. The letters are asked for each time, since lessons change.
import { call, notify, stamp } from "../page.js";
import { nameOf } from "./tile.js";

export function setUpLetters(url) {
  const dialog = document.getElementById("letters");

  function button(alphabet, label) {
    const made = Object.assign(document.createElement("button"), { className: "letter", textContent: nameOf(label) });
    made.addEventListener("click", async () => {
      dialog.close();
      const answer = await call(url, { label, alphabet });
      if (answer) notify(answer.message);
    });
    return made;
  }

  function section({ id, name, labels }, _place, all) {
    const made = stamp("alphabet");
    Object.assign(made.querySelector("h3"), { textContent: name, hidden: all.length === 1 });
    made.querySelector(".row").append(...labels.map((label) => button(id, label)));
    return made;
  }

  document.getElementById("send").addEventListener("click", async () => {
    const alphabets = await call(url);
    if (!alphabets) return;
    document.getElementById("alphabets").replaceChildren(...alphabets.map(section));
    dialog.showModal();
  });
}
