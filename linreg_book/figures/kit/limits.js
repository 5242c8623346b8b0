// Whether a setting may take a value. The limits are Python's, from settings.py.
import { format } from "../../web/format.js";

/**
 * @typedef {object} Limit
 * @property {"number" | "count" | "option" | "pair" | "pairs"} kind
 * @property {number} low
 * @property {number} high of each number
 * @property {string[]} [choices] for an option
 * @property {number} [least]
 * @property {number} [most] rows, for pairs
 */

/**
 * @param {Limit} limit
 * @param {any} value
 * @returns {string} what to give instead, or nothing if the value will do
 */
export function refusal({ kind, low, high, choices = [], least = 0, most = 0 }, value) {
  if (kind === "option")
    return choices.includes(value) ? "" : `Give one of these: ${choices.join(", ")}.`;
  /** @param {any} one */
  const isNumber = (one) => typeof one === "number" && low <= one && one <= high;
  /** @param {any} one */
  const isPair = (one) => one.length === 2 && one.every(isNumber);
  const [from, to] = [format(low), format(high)];
  if (kind === "number") return isNumber(value) ? "" : `Give a number from ${from} to ${to}.`;
  if (kind === "count")
    return isNumber(value) && Number.isInteger(value)
      ? ""
      : `Give a whole number from ${from} to ${to}.`;
  if (kind === "pair") return isPair(value) ? "" : `Give two numbers, each from ${from} to ${to}.`;
  if (least <= value.length && value.length <= most && value.every(isPair)) return "";
  return least === most
    ? `Give ${least} pairs of numbers.`
    : `Give from ${least} to ${format(most)} pairs of numbers.`;
}
