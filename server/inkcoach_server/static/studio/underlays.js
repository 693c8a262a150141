// A font or a photo, as something that draws itself in the pad's box around the middle of the base line.
import { BOX } from "../ink.js";

const FAMILY = "traced";
const PROBE = 200; // pixels: the size at which a font is measured

/**
 * @typedef {object} Underlay
 * @property {(context: CanvasRenderingContext2D) => void} draw
 * @property {boolean} lacksLetter
 */

/**
 * Rejects a file that is neither.
 * @param {ArrayBuffer} bytes
 * @param {string} letter
 * @param {number[]} lines top, middle, base and bottom
 * @returns {Promise<Underlay>}
 */
export async function underlay(bytes, letter, lines) {
  const picture = await createImageBitmap(new Blob([bytes])).catch(() => null);
  return picture ? photo(picture, lines) : font(await new FontFace(FAMILY, bytes).load(), letter, lines);
}

/** At first the whole of it shows. */
function photo(picture, [, , base]) {
  const scale = BOX / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  const draw = (context) => context.drawImage(picture, -width / 2, (BOX - height) / 2 - base, width, height);
  return { draw, lacksLetter: false };
}

/** Its small letters are as high as those of the guide lines. */
function font(face, letter, [, middle, base]) {
  for (const other of [...document.fonts]) if (other.family === FAMILY) document.fonts.delete(other);
  document.fonts.add(face);
  const ruler = document.createElement("canvas").getContext("2d");
  const measure = (text, fallback = "serif") => {
    ruler.font = `${PROBE}px ${FAMILY}, ${fallback}`;
    return ruler.measureText(text);
  };
  // A letter that the font lacks is taken from the next in the list, and so changes with it.
  const [one, other] = ["serif", "monospace"].map((fallback) => measure(letter, fallback));
  const lacksLetter = one.width !== other.width || one.actualBoundingBoxAscent !== other.actualBoundingBoxAscent;
  const scale = (base - middle) / (measure("x").actualBoundingBoxAscent || PROBE / 2);
  const left = (one.actualBoundingBoxLeft - one.actualBoundingBoxRight) / 2;
  const draw = (context) => {
    context.font = `${PROBE}px ${FAMILY}, serif`;
    context.scale(scale, scale);
    if (!lacksLetter) context.fillText(letter, left, 0);
  };
  return { draw, lacksLetter };
}
