// What a reader is told on giving an answer.
import { format } from "../../web/format.js";
import { couldBe, reading, rounds } from "../../web/numbers.js";

/** @typedef {import("./question.js").Reply} Reply */
/** @typedef {import("./question.js").Verdict} Verdict */

const CLOSE = 0.02;

/** @param {Reply} reply @returns {Verdict} */
export function verdictOf({ right, why, passage, address }) {
  return { right, headline: right ? "✓ Right." : "✗ Not quite.", why, passage, address };
}

/** @param {Reply[]} replies the right one first @param {string} typed @returns {Verdict} */
export function markNumber(replies, typed) {
  const given = reading(typed.replace(/^.*=/, ""));
  if (!given) {
    const why = "Write one number, such as 0.25, 1/4, 10^6 or −3e-5.";
    return { right: false, headline: "That is not a number.", why };
  }
  return { ...judged(replies, given), read: `Read as ${spelt(given.value)}` };
}

/** Format a number without commas, since a comma may be what was misread. @param {number} value */
function spelt(value) {
  return format(value, 8).replaceAll(",", "");
}

/**
 * @param {Reply[]} replies
 * @param {import("../../web/numbers.js").Reading} given
 * @returns {Verdict}
 */
function judged(replies, given) {
  const [right, ...slips] = replies;
  const exact = replies.find(({ answer }) => rounds(given, answer, Infinity));
  if (exact) return verdictOf(exact);
  if (rounds(given, right.answer)) {
    if (!slips.some(({ answer }) => couldBe(given, answer))) return verdictOf(right);
    const why = "The right answer and a common mistake both come to that. Give one more digit.";
    return { right: false, headline: "Too few digits to tell.", why };
  }
  const slip = slips.find(({ answer }) => rounds(given, answer));
  if (slip) return verdictOf(slip);

  if (rounds(given, -right.answer))
    return verdictOf({ ...right, right: false, why: "It is right but for its sign." });

  const isNear = Math.abs(given.value - right.answer) < CLOSE * Math.abs(right.answer);
  const isRough = given.place < 1 && rounds(given, right.answer, 1);
  const why =
    !Number.isInteger(right.answer) && (isNear || isRough)
      ? "That is close. Keep more digits as you work, or give a fraction."
      : "Go through it a step at a time, and check each sign.";
  return verdictOf({ ...right, right: false, why });
}
