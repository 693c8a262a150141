// The sentence at the top follows the forms that she ticks.
import { call } from "../page.js";

const form = document.getElementById("forms");
let asked = 0; // answers may overtake each other

form.addEventListener("change", async () => {
  const question = ++asked;
  const ticked = [...form.querySelectorAll(":checked")].map(({ name, value }) => [name, value]);
  const answer = await call(`${form.dataset.sample}?${new URLSearchParams(ticked)}`);
  if (answer && question === asked) document.getElementById("sample").innerHTML = answer.html;
});
