// A quadratic loss of two weights: minimum + ½ (w − centre)ᵀ H (w − centre).
import { netSum } from "./round_off.js";
import { apply, dot, minus, plus, spaced, times } from "../../web/vectors.js";

/** @typedef {{hessian: number[][], centre: number[], minimum: number}} Quadratic */

/** @param {Quadratic} quadratic @param {number[]} w */
export function valueAt(quadratic, w) {
  return quadratic.minimum + dot(minus(w, quadratic.centre), gradient(quadratic, w)) / 2;
}

/** @param {Quadratic} quadratic @param {number[]} w */
export function gradient(quadratic, w) {
  const error = w.map((value, k) => netSum([value, -quadratic.centre[k]]));
  return apply(quadratic.hessian, error);
}

/**
 * Find the eigenvalues and unit eigenvectors of a symmetric 2 × 2 matrix.
 * @param {number[][]} H
 */
export function eigen([[a, b], [, c]]) {
  const largest = (a + c) / 2 + Math.hypot((a - c) / 2, b);
  const angle = Math.atan2(2 * b, a - c) / 2;
  return {
    steep: { h: largest, q: [Math.cos(angle), Math.sin(angle)] },
    shallow: { h: Math.max(0, (a * c - b * b) / largest), q: [-Math.sin(angle), Math.cos(angle)] },
  };
}

/**
 * Run gradient descent, and return every iterate, including the start.
 * @param {Quadratic} quadratic
 * @param {number[]} start
 * @param {number} rate
 * @param {number} steps
 */
export function descend(quadratic, start, rate, steps) {
  const path = [start];
  for (let k = 0; k < steps; k++)
    path.push(minus(path[k], times(rate, gradient(quadratic, path[k]))));
  return path;
}

/**
 * Trace the ellipse on which the loss is `rise` above its minimum.
 * @param {Quadratic} quadratic
 * @param {number} rise
 * @param {number} longest the limit on a semi-axis, which is infinite where the curvature is zero
 */
export function contour(quadratic, rise, longest = Infinity) {
  const [u, v] = Object.values(eigen(quadratic.hessian)).map(({ h, q }) =>
    times(h > 0 ? Math.min(longest, Math.sqrt((2 * Math.max(rise, 0)) / h)) : longest, q),
  );
  return spaced(0, 2 * Math.PI, 97).map((t) =>
    plus(quadratic.centre, plus(times(Math.cos(t), u), times(Math.sin(t), v))),
  );
}
