// What one λ's errors say, beside those of the λ with the lowest validation error.
import { format } from "../kit/index.js";

/**
 * @typedef {object} Scores
 * @property {number[]} lams in rising order
 * @property {number[]} training
 * @property {number[]} validation
 * @property {number[]} spread the standard error of each validation error
 * @property {number} best the λ with the lowest validation error
 * @property {number} simplest the λ that the one-standard-error rule picks
 */

/**
 * Format numbers with enough digits to tell the unequal ones apart.
 * @param {number[]} values
 */
function apart(...values) {
  for (let digits = 3; ; digits++) {
    const texts = values.map((value) => format(value, digits));
    if (digits === 8 || new Set(texts).size === new Set(values).size) return texts;
  }
}

/**
 * @param {Scores} scores
 * @param {number} at a position in `lams`
 * @returns {[string, string, string]} a headline, its reason and a colour
 */
export function diagnosis({ lams, training, validation, spread, ...picked }, at) {
  const best = lams.indexOf(picked.best);
  if (at === best)
    return [
      "The lowest validation error.",
      at === 0 || at === lams.length - 1
        ? "It is at the end of the slider, so the bottom of the valley may lie beyond."
        : "This is the λ that cross-validation picks.",
      "green",
    ];

  const ceiling = validation[best] + spread[best];
  const [here, lowest, allowed] = apart(validation[at], validation[best], ceiling);
  if (lams[at] === picked.simplest)
    return [
      "The one-standard-error choice.",
      `This rule of thumb takes the largest λ whose validation error is within one standard error of the lowest: ${here} against a ceiling of ${allowed}.`,
      "green",
    ];
  if (validation[at] <= ceiling)
    return [
      "Near the lowest.",
      `The validation error is within one standard error of the lowest: ${here} against a ceiling of ${allowed}. The gap may be luck.`,
      "green",
    ];

  const [fitted, fittedAtBest] = apart(training[at], training[best]);
  const [onTraining, onValidation] = [training, validation].map((all) => all[at] - all[best]);
  if (at < best && onTraining < 0)
    return [
      "Overfitting.",
      `Compared with the best λ, the training error is lower (${fitted} against ${fittedAtBest}) but the validation error is higher (${here} against ${lowest}).`,
      "orange",
    ];
  // Underfitting raises the training error too, so both errors must have risen.
  if (onTraining >= onValidation / 2)
    return [
      "Underfitting.",
      `Compared with the best λ, the training error is higher (${fitted} against ${fittedAtBest}), and so is the validation error (${here} against ${lowest}).`,
      "gold",
    ];
  return [
    "Above the lowest.",
    `Compared with the best λ, the validation error is higher (${here} against ${lowest}), but the training error has moved less than half as far (${fitted} against ${fittedAtBest}).`,
    "ink",
  ];
}
