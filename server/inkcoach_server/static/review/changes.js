// What the review changed: shown afresh once the worker has finished.
import { poll } from "../polling.js";
import "./pads.js";

const page = document.getElementById("changes").dataset;

poll(page.state, (now) => now.busy !== "busy" in page && location.reload());
