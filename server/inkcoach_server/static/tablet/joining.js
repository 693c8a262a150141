// A browser keeps its pairing and unsent work for one origin. So a tablet joins by the laptop's name if it can find it
// by that, since the address changes from day to day.
import { isAt } from "../finding.js";

const { named, mark } = document.getElementById("joining").dataset;
location.replace((await isAt(named, mark)) ? named + location.pathname : `${location.pathname}?here`);
