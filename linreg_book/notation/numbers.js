// A number as a reader wrote it, with its precision, and whether it is a given value.
import { readingsOf } from "./readings.js";
import { Refusal, nodes, orRefusal } from "./tree.js";
import { valueOf } from "./value.js";

/** @typedef {import("./tree.js").Tree} Tree */
/** @typedef {{value: number, place: number, digits: number}} Written `place` is the last digit's */

/** The numeral in −2.5, 25% or 2.5 × 10⁶, whose digits are those of the whole. @param {Tree} tree @returns {string | undefined} */
function numeralIn({ op, args, text }) {
  if (op === "negate" || op === "percent") return numeralIn(args[0]);
  const isScientific = ["times", "dot"].includes(op) && args[1].op === "power";
  return isScientific && args[1].args[0].text === "10" ? numeralIn(args[0]) : text;
}

/** @param {Tree} tree @returns {Written} */
export function numberFrom(tree) {
  const { shape, rows } = valueOf(tree, 0);
  const [[value]] = rows;
  if (shape[0] !== "1" || !Number.isFinite(value)) throw new Refusal("It has no value.");
  const numeral = numeralIn(tree);
  if (numeral === undefined) {
    // Working such as 2/1.309 starts from rounded numbers, so three digits of it are compared.
    const isRounded = nodes(tree).some(({ text }) => /\.\d{2}/.test(text ?? "")) && value !== 0;
    const place = isRounded ? 10 ** (Math.floor(Math.log10(Math.abs(value))) - 2) : 0;
    return { value, place, digits: Infinity };
  }
  const [, whole, part = "", power = "0"] = /^(\d*)(?:\.(\d*))?(?:e(.+))?$/.exec(numeral) ?? [];
  const scale = Math.abs(value / Number(numeral)) || 1;
  const digits = (whole + part).replace(/^0+/, "").length;
  return { value, place: scale * 10 ** (Number(power) - part.length), digits };
}

/** The value of a text, or NaN unless it has exactly one. @param {string} text */
export function numberIn(text) {
  const values = orRefusal(() => readingsOf(text, []).likely.map((tree) => numberFrom(tree).value));
  return values instanceof Refusal || values.length > 1 ? NaN : values[0];
}

/** @param {number} target */
const roundOff = (target) => 1e-9 * Math.abs(target) + 1e-12;

/** @param {Written} given @param {number} target */
export const isExactly = ({ value }, target) => Math.abs(value - target) <= roundOff(target);

/**
 * Exactly the target, or the target correctly rounded to at least `least` digits.
 * @param {Written} given
 * @param {number} target
 */
export function rounds({ value, place, digits }, target, least = 2) {
  return Math.abs(value - target) <= roundOff(target) + (digits >= least ? place / 2 : 0);
}

/** Whether both come to the same at so many decimals. @param {Written} given @param {number} target @param {number} decimals */
export function agreesTo({ value }, target, decimals) {
  const place = 10 ** -decimals;
  const rounded = Math.sign(value) * Math.round(Math.abs(value) / place) * place;
  return rounds({ value: rounded, place, digits: Infinity }, target);
}

/**
 * Whether the target could have been rounded to this, up or down.
 * @param {Written} given
 * @param {number} target
 */
export function couldBe({ value, place }, target) {
  return Math.abs(value - target) < place - roundOff(target);
}
