// The rulings of paper. Each draws one row, in the letters' unit, and gives the heights between which it lies.
import { add } from "../ink.js";

/** @typedef {(svg: SVGElement, lines: number[], width: number, mm: number) => number[]} Ruling `mm` is in that unit */

const BLUE = "#7f97bd";

function rule(svg, y, width, thickness, stroke, dashes = "none") {
  add(svg, "path", { d: `M0,${y}H${width}`, stroke, "stroke-width": thickness, "stroke-dasharray": dashes });
}

/** With room for an accent on a capital. */
function around([top, middle, base, bottom]) {
  return [top - 0.5 * (base - middle), bottom + 0.2 * (base - middle)];
}

/** @type {Record<string, Ruling>} */
export const RULINGS = {
  baseline(svg, lines, width, mm) {
    rule(svg, lines[2], width, 0.35 * mm, BLUE);
    return around(lines);
  },

  four(svg, lines, width, mm) {
    const [top, middle, base, bottom] = lines;
    for (const y of [top, bottom]) rule(svg, y, width, 0.15 * mm, BLUE);
    rule(svg, middle, width, 0.15 * mm, BLUE, `${mm} ${0.8 * mm}`);
    rule(svg, base, width, 0.35 * mm, BLUE);
    return around(lines);
  },

  /** Sky, grass and earth. In black and white the base line is still the heaviest. */
  coloured(svg, lines, width, mm) {
    ["#e8f3fd", "#eaf7e6", "#f8efe4"].forEach((fill, band) => {
      add(svg, "rect", { y: lines[band], width, height: lines[band + 1] - lines[band], fill });
    });
    ["#3f8fd9", "#3c9a46", "#8a5a2b", "#d9534f"].forEach((colour, line) => {
      rule(svg, lines[line], width, (line === 2 ? 0.5 : 0.25) * mm, colour);
    });
    return around(lines);
  },

  /** Squares of four interlines, where a small letter takes one. She writes on every second heavy line. */
  seyes(svg, [, middle, base], width, mm) {
    const interline = base - middle;
    const [top, bottom] = [base - 5 * interline, base + 3 * interline];
    for (let n = -5; n <= 3; n++) {
      const heavy = n % 4 === 0;
      rule(svg, base + n * interline, width, (heavy ? 0.3 : 0.12) * mm, heavy ? "#8b78c9" : "#93b4dd");
    }
    for (let x = 0; x <= width + 1; x += 4 * interline) {
      add(svg, "path", { d: `M${x},${top}V${bottom}`, stroke: "#b3a6dd", "stroke-width": 0.15 * mm });
    }
    return [top, bottom];
  },
};
