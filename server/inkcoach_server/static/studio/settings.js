// The alphabet's settings page.
import { showLookAlikes } from "./look-alikes.js";

const check = document.getElementById("check");
check.addEventListener("click", async () => {
  check.disabled = true;
  await showLookAlikes();
  check.disabled = false;
});
