// Logistic regression on two features. Weights are (w₀, w₁, w₂), and labels are 0 or 1.
import { angleOf, unitVector, withinTurn } from "./directions.js";
import { column, dot, mean, minus, times } from "../../web/vectors.js";

/** @typedef {{points: number[][], labels: number[]}} Classes */
/** @typedef {{centre: number[], angle: number, sharpness: number}} Boundary */

/** @param {number} z */
export function sigmoid(z) {
  return 1 / (1 + Math.exp(-z));
}

/**
 * Compute the cross-entropy loss of the logit z for a label, in a form that cannot overflow.
 * @param {number} z
 * @param {number} label
 */
export function crossEntropy(z, label) {
  return Math.max(label ? -z : z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
}

/** @param {Classes} classes @param {number[]} w */
export function scores({ points }, w) {
  return points.map((point) => dot([1, ...point], w));
}

/** @param {Classes} classes @param {number[]} w */
export function meanLoss(classes, w) {
  return mean(scores(classes, w).map((z, i) => crossEntropy(z, classes.labels[i])));
}

/** @param {Classes} classes @param {number[]} w */
export function lossGradient(classes, w) {
  const errors = minus(scores(classes, w).map(sigmoid), classes.labels);
  const slopes = [0, 1].map((k) => dot(column(classes.points, k), errors) / errors.length);
  return [mean(errors), ...slopes];
}

/** @param {Boundary} boundary */
export function weightsOf({ centre, angle, sharpness }) {
  const normal = unitVector(angle);
  return times(sharpness, [-dot(normal, centre), ...normal]);
}

/**
 * Convert weights to the centre, angle and sharpness of their decision boundary.
 * @param {number[]} w
 * @param {number[]} near the centre is the point of the boundary that is nearest to this
 * @returns {Boundary}
 */
export function boundaryOf(w, near) {
  const slopes = w.slice(1);
  const sharpness = Math.hypot(...slopes);
  const centre = minus(near, times(dot([1, ...near], w) / sharpness ** 2, slopes));
  return { centre, angle: withinTurn(angleOf(slopes)), sharpness };
}

/**
 * Minimise the loss over the sharpness with the boundary fixed, by bisection on the derivative.
 * @param {Classes} classes
 * @param {Boundary} boundary
 * @param {number} most
 */
export function bestSharpness(classes, boundary, most) {
  const unit = weightsOf({ ...boundary, sharpness: 1 });
  let [low, high] = [0, most];
  while (high - low > 1e-6) {
    const middle = (low + high) / 2;
    if (dot(lossGradient(classes, times(middle, unit)), unit) < 0) low = middle;
    else high = middle;
  }
  return low;
}
