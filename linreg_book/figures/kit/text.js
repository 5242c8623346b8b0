// How wide text will be, known without making the browser lay it out.

export const FONT =
  '"Lab Sans 3", system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif';

/** @type {Map<string, CanvasRenderingContext2D>} One for each font, since setting it is slow. */
const rulers = new Map();
/** @type {Map<string, number>} */
const widths = new Map();

/** Call this when a font has arrived, since what was measured before was its stand-in. */
export function forgetWidths() {
  rulers.clear();
  widths.clear();
}

/** @param {string} text @param {number} size in pixels */
export function textWidth(text, size, weight = 400) {
  const key = `${weight} ${size} ${text.replace(/\d/g, "0")}`; // every digit is as wide as a zero
  let width = widths.get(key);
  if (width === undefined) widths.set(key, (width = measured(text, `${weight} ${size}px ${FONT}`)));
  return width;
}

/** @param {string} text @param {string} font */
function measured(text, font) {
  let ruler = rulers.get(font);
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    ruler.font = font;
    rulers.set(font, ruler);
  }
  return ruler.measureText(text.replace(/\d/g, "0")).width;
}

/** @param {string} text @param {number} room @param {number} size */
export function shortened(text, room, size) {
  if (textWidth(text, size) <= room) return text;
  const letters = [...text].slice(0, room / 2);
  while (letters.length && textWidth(`${letters.join("")}…`, size) > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Text broken at spaces into lines that fit.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
export function wrapped(text, fits) {
  const [first, ...words] = text.split(" ");
  const lines = [first];
  for (const word of words) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
