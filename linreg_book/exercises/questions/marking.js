// Mark what a reader types in a box, whether it asks for a number or for a formula.
import { readingsOf } from "../../notation/readings.js";
import { Refusal, orRefusal } from "../../notation/tree.js";
import { written } from "../../notation/typeset.js";
import { judgeFormula } from "./formula/judge.js";
import { judgeNumber } from "./number.js";
import { statementOf } from "./statement.js";

/** @typedef {import("./question.js").Question} Question */
/** @typedef {import("./question.js").Verdict} Verdict */

/** @type {Record<string, string>} */
const STRICT = { upper: "<", lower: ">" };
const THOUSANDS = "That comma was read as marking thousands. For a decimal, use a point.";

/**
 * @param {Question} question
 * @param {string} text
 * @param {boolean} [wasRight] for a saved answer, whose reader need not be asked what it meant
 * @returns {Verdict}
 */
export function markTyped(question, text, wasRight = false) {
  const verdict = orRefusal(() => markStatement(question, text, wasRight));
  if (!(verdict instanceof Refusal)) {
    const mayBeDecimal =
      question.kind === "number" && /(?<![\d,])[1-9]\d{0,2},\d{3}\s*$/.test(text);
    if (verdict.right || !mayBeDecimal) return verdict;
    return { ...verdict, why: `${THOUSANDS} ${verdict.why}` };
  }
  // A saved answer keeps its tick whatever name it gave the quantity, as in y − ŷ = 1.
  const [, rightSide] = /[^<>!]=([^=]+)$/.exec(text) ?? [];
  if (wasRight && rightSide) return markTyped(question, rightSide, wasRight);
  if (question.kind === "formula")
    return { right: false, headline: "That cannot be read.", why: verdict.message };
  const why = `${verdict.message} Write a number or a calculation, such as 0.25, 1/4 or 2√5.`;
  return { right: false, headline: "That is not a number.", why };
}

/** @param {Question} question @param {string} text @param {boolean} wasRight @returns {Verdict} */
function markStatement(question, text, wasRight) {
  const { claims, relation, isSetToZero } = statementOf(text, question);
  const verdicts = claims.map((claim) => markClaim(question, text, claim, wasRight));
  const fault = verdicts.find(({ right }) => !right);
  if (fault && verdicts.some(({ right }) => right) && !fault.choices)
    return { ...fault, why: `One side of your = is right, but not the other. ${fault.why}` };
  if (fault) return fault;
  if (isSetToZero) {
    const why = "The formula is right, but the question does not set it to 0. Leave out “= 0”.";
    return { right: false, headline: "Nearly.", why };
  }
  const strict = STRICT[question.bound ?? ""];
  if (relation === "=" || relation === strict) return verdicts[0];
  const why = strict
    ? `The bound is right, but the sign should be ${strict}, and you wrote ${relation}.`
    : `The question asks for a value, and you wrote an inequality. Use = in place of ${relation}.`;
  return { right: false, headline: "✗ Not quite.", why };
}

/** @param {Question} question @param {string} text @param {string} claim @param {boolean} wasRight @returns {Verdict} */
function markClaim(question, text, claim, wasRight) {
  const { kind, symbols = [], replies } = question;
  const { likely, possible, isPlain } = readingsOf(claim, symbols, replies[0].answer.shape);
  /** @param {import("../../notation/tree.js").Tree} tree @returns {Verdict} */
  function judge(tree) {
    if (kind === "number") return judgeNumber(question, tree);
    const isShown = !isPlain || claim !== text;
    return { ...judgeFormula(question, tree), read: isShown ? `Read as ${written(tree)}` : "" };
  }
  const meant = wasRight && possible.map(judge).find(({ right }) => right);
  if (meant) return meant;
  if (likely.length === 1) return judge(likely[0]);
  const choices = likely.map((tree) => text.replace(claim.trim(), () => written(tree)));
  const why = "That can be read in more than one way. Choose one, or add brackets.";
  return { right: false, headline: "Which do you mean?", why, choices };
}
