// Minimise and contour a convex function of two weights, which need not be differentiable.
import { spaced } from "../../web/vectors.js";

/** @typedef {(w1: number, w2: number) => number} Surface */

const DIRECTIONS = spaced(0, 2 * Math.PI, 73).map((angle) => [Math.cos(angle), Math.sin(angle)]);
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/**
 * Minimise f on [−bound, bound] by golden-section search.
 * @param {(x: number) => number} f
 * @param {number} bound
 */
function lineSearch(f, bound) {
  let [low, high] = [-bound, bound];
  let [a, b] = [high - GOLDEN * (high - low), low + GOLDEN * (high - low)];
  let [fa, fb] = [f(a), f(b)];
  for (let k = 0; k < 66; k++) {
    if (fa < fb) {
      high = b;
      b = a;
      fb = fa;
      fa = f((a = high - GOLDEN * (high - low)));
    } else {
      low = a;
      a = b;
      fa = fb;
      fb = f((b = low + GOLDEN * (high - low)));
    }
  }
  return (low + high) / 2;
}

/**
 * Find the minimiser by nested line searches. Minimising over w₂ leaves a convex function of w₁.
 * @param {Surface} f
 * @param {number} bound
 */
export function minimum(f, bound) {
  /** @param {number} w1 */
  const bestW2 = (w1) => lineSearch((w2) => f(w1, w2), bound);
  const w1 = lineSearch((value) => f(value, bestW2(value)), bound);
  return [w1, bestW2(w1)].map((w) => (Math.abs(w) < 1e-10 * bound ? 0 : w));
}

/**
 * Trace the contour on which f is `rise` above its minimum, by bisection along rays.
 * @param {Surface} f
 * @param {number[]} centre
 * @param {number} rise
 * @param {number} bound
 */
export function levelSet(f, [c1, c2], rise, bound) {
  const level = f(c1, c2) + rise;
  return DIRECTIONS.map(([u, v]) => {
    let near = 0;
    let far = bound;
    for (let k = 0; k < 15; k++) {
      const middle = (near + far) / 2;
      if (f(c1 + middle * u, c2 + middle * v) < level) near = middle;
      else far = middle;
    }
    return [c1 + near * u, c2 + near * v];
  });
}
