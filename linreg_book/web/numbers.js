// Read a number as people write it, and decide whether it is a given value.

/** @typedef {{value: number, place: number, digits: number}} Reading `place` is the last digit's */

const DECIMAL = /^(\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/;
const THOUSANDS = /^[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d*)?$/;
const RAISED = /[⁻⁰¹²³⁴-⁹]+/g;
const UNREADABLE = { value: NaN, place: 0, digits: 0 };

/** A computed value counts as exact. @param {number} value @returns {Reading} */
const exactly = (value) => ({ value, place: 0, digits: Infinity });

/** A comma before three digits marks thousands: 1,500. Any other is a point: 1,5 or 0,125. @param {string} text */
function decimal(text) {
  const plain = THOUSANDS.test(text) ? text.replace(/[, ]/g, "") : text.replace(",", ".");
  const [, whole = "", part = "", power = "0"] = DECIMAL.exec(plain) ?? [];
  if (!(whole + part)) return UNREADABLE;
  const digits = (whole + part).replace(/^0+/, "").length;
  return { value: Number(plain), place: 10 ** (Number(power) - part.length), digits };
}

/** 3, −3, 10^6 or √2. @param {string} text @returns {Reading} */
function factor(text) {
  const [, sign, root, base, power] = /^([-+]?)(√?)([^^]*)(?:\^([-+]?[^^]*))?$/.exec(text) ?? [];
  if (base === undefined) return UNREADABLE;
  let found = decimal(base);
  if (power !== undefined) found = exactly(found.value ** factor(power).value);
  if (root) found = exactly(Math.sqrt(found.value));
  return sign === "-" ? { ...found, value: -found.value } : found;
}

/** 2.5×10^6 has the digits of its 2.5. @param {string} text @returns {Reading} */
function product(text) {
  const [first, ...rest] = text.split("*");
  const { value, place, digits } = factor(first);
  const scale = rest.reduce((total, one) => total * factor(one).value, 1);
  if (!rest.every((one) => one.startsWith("10^"))) return exactly(value * scale);
  return { value: value * scale, place: place * scale, digits };
}

/** Give each sign and digit one spelling. @param {string} typed */
function normalise(typed) {
  return typed
    .replace(RAISED, (power) => `^${power.normalize("NFKC")}`)
    .replace(/[！-～\s]|^[¼-¾⅐-⅞]$/g, (letter) => letter.normalize("NFKC"))
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace("。", ".")
    .replace("⁄", "/")
    .replaceAll("**", "^")
    .replace(/[×x·]/g, "*")
    .replaceAll("sqrt", "√")
    .replace(/\s*([-+*/^√%()])\s*/g, "$1")
    .replace(/([√^])\(([^()*/^]*)\)/g, "$1$2")
    .trim();
}

/** @param {string} typed @returns {Reading | null} the one reading, or none if it is not a number */
export function reading(typed) {
  const text = normalise(typed);
  const unit = text.endsWith("%") ? 0.01 : 1;
  const [top, bottom, ...rest] = text.replace(/%$/, "").split("/");
  const { value, place, digits } =
    bottom === undefined ? product(top) : exactly(product(top).value / factor(bottom).value);
  if (rest.length || !Number.isFinite(value)) return null;
  return { value: value * unit, place: place * unit, digits };
}

/** @param {number} target */
const roundOff = (target) => 1e-9 * Math.abs(target) + 1e-12;

/**
 * Exactly the target, or the target correctly rounded to at least `least` digits.
 * @param {Reading} reading
 * @param {number} target
 */
export function rounds({ value, place, digits }, target, least = 2) {
  return Math.abs(value - target) <= roundOff(target) + (digits >= least ? place / 2 : 0);
}

/**
 * Whether the target could have been rounded to this, up or down.
 * @param {Reading} reading
 * @param {number} target
 */
export function couldBe({ value, place }, target) {
  return Math.abs(value - target) < place - roundOff(target);
}
