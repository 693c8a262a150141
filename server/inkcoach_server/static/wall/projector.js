// The class's ink for all to see: no names, no verdicts, and in no telling order.
import { stamp } from "../page.js";
import { Sheet } from "./sheet.js";
import { watch } from "./watch.js";

const list = document.getElementById("wall");

function arrange() {
  const count = list.querySelectorAll(".tile:not([hidden])").length || 1;
  const columns = Math.min(count, Math.ceil(Math.sqrt((count * innerWidth) / innerHeight)));
  list.style.setProperty("--columns", columns);
  list.style.setProperty("--rows", Math.ceil(count / columns));
}

function makeTile() {
  const element = stamp("tile");
  const sheet = new Sheet(element.querySelector("svg"));
  element.hidden = true;
  element.style.order = Math.floor(Math.random() * 1000);
  const reveal = () => {
    element.hidden = false;
    arrange();
  };
  return {
    element,
    reset(child) {
      if (!sheet.isLive) sheet.start(child);
      if (child.strokes) reveal();
    },
    follow(event) {
      sheet.follow(event);
      if (element.hidden && event.type === "ink") reveal();
    },
  };
}

function shown(_snapshot, tiles) {
  list.replaceChildren(...tiles.map((tile) => tile.element));
  arrange();
}

watch(list, { makeTile, shown, projector: true });
addEventListener("resize", arrange);
