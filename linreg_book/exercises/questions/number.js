// Whether a reader's number is the right one, to the precision that the prompt asks for.
import { agreesTo, couldBe, isExactly, numberFrom, rounds } from "../../notation/numbers.js";
import { format } from "../../web/format.js";
import { verdictOf } from "./verdict.js";

/** @typedef {import("./question.js").Question} Question */
/** @typedef {import("./question.js").Verdict} Verdict */
/** @typedef {import("../../notation/numbers.js").Written} Written */

const CLOSE = 0.02;
const COUNTS = ["one", "two", "three", "four", "five", "six"];
const PRECISION = new RegExp(`to ((${COUNTS.join("|")}|\\d) decimal(?:s| places?)?)`, "i");

/** The precision that a prompt asks for, if it does. @param {string} prompt */
function precisionOf(prompt) {
  const [, words, count] = PRECISION.exec(prompt) ?? [];
  return words ? { words, decimals: COUNTS.indexOf(count) + 1 || Number(count) } : null;
}

/** The prompt, which must say how far to round if the answer is no short decimal. @param {Question} question */
export function withPrecision({ prompt, replies: [{ answer }] }) {
  const isShort = Math.abs(answer - Number(answer.toFixed(4))) < 1e-9;
  return isShort || precisionOf(prompt) ? prompt : `${prompt} (two or more significant figures)`;
}

/** @param {Question} question @param {import("../../notation/tree.js").Tree} tree @returns {Verdict} */
export function judgeNumber(question, tree) {
  const given = numberFrom(tree);
  // There are no commas in it, since a comma may be what was misread.
  const read = `Read as ${format(given.value, 8).replaceAll(",", "")}`;
  return { ...judged(question, given), read };
}

/** @param {Question} question @param {Written} given @returns {Verdict} */
function judged({ replies, prompt }, given) {
  const [right, ...slips] = replies;
  const exact = replies.find(({ answer }) => isExactly(given, answer));
  if (exact) return verdictOf(exact);

  const precision = precisionOf(prompt);
  /** @param {number} target */
  const matches = (target) =>
    precision ? agreesTo(given, target, precision.decimals) : rounds(given, target);
  if (matches(right.answer)) {
    const isShared = !precision && slips.some(({ answer }) => couldBe(given, answer));
    if (!isShared) return verdictOf(right);
    const why = "The right answer and a common mistake both come to that. Give one more digit.";
    return { right: false, headline: "Too few digits to tell.", why };
  }
  const isRough = given.place < 1 && rounds(given, right.answer, 1);
  if (precision && isRough && given.digits < Infinity)
    return { right: false, headline: "Too few digits.", why: `Give ${precision.words}.` };
  const slip = slips.find(({ answer }) => matches(answer) || rounds(given, answer));
  if (slip) return verdictOf(slip);

  if (matches(-right.answer))
    return verdictOf({ ...right, right: false, why: "It is right but for its sign." });

  const isNear = Math.abs(given.value - right.answer) < CLOSE * Math.abs(right.answer);
  const why =
    !Number.isInteger(right.answer) && (isNear || isRough)
      ? "That is close. Keep more digits as you work, or give a fraction."
      : "Go through it a step at a time, and check each sign.";
  return verdictOf({ ...right, right: false, why });
}
