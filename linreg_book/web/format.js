// Numbers as the book prints them.

// Made once: building a formatter costs far more than using one, and every tick needs it.
const GROUPED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 });

/** @param {number} power */
function superscript(power) {
  return [...String(power)].map((c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)])).join("");
}

/** @param {number} value @param {number} digits significant digits */
export function format(value, digits = 4) {
  if (!Number.isFinite(value)) return "too large";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  let text = size < 1e3 && digits <= 12 ? String(rounded) : GROUPED.format(rounded);
  if (size >= 1e6 || size < 1e-3) {
    const [lead, power] = rounded.toExponential().split("e");
    text = `${lead}×10${superscript(Number(power))}`.replace(/^1×/, "");
  }
  return size === 0 ? "0" : text.replace("-", "−");
}

/**
 * "a + b", or "a − |b|".
 * @param {number} a
 * @param {number} b
 */
export function formatSum(a, b) {
  return `${format(a, 3)} ${b < 0 ? "−" : "+"} ${format(Math.abs(b), 3)}`;
}

/**
 * A share from 0 to 1 as a percentage, which never rounds to all or to nothing.
 * @param {number} share
 */
export function percent(share) {
  if (share < 0.001) return "under 0.1%";
  return share > 0.99 ? "over 99%" : `${format(100 * share, 2)}%`;
}
