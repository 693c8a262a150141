// Following an erasure to its end.
import { poll } from "../polling.js";

const erasure = document.getElementById("erasure");

poll(erasure.dataset.url, ({ state }) => {
  for (const notice of erasure.children) notice.hidden = notice.dataset.state !== (state ?? "done");
});
