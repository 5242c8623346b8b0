// Gradient descent, momentum and Adam on a quadratic whose Hessian has eigenvalues 1 and κ.
import { unitVector } from "./directions.js";
import { apply, dot, minus, times } from "../../web/vectors.js";

/** @typedef {{quadratic: import("./quadratic.js").Quadratic, start: number[]}} Course */
/** @typedef {(g: number[], t: number) => number[]} Rule the update at step t, for a gradient g */
/**
 * `left` holds the cost at each iterate, as a fraction of the starting cost.
 * @typedef {{path: number[][], left: number[], steps: number}} Run
 */

export const FINISH = 1e-4; // A run converges at this fraction of its starting cost.
export const MOST_STEPS = 3000;
export const STAY = 20; // It must stay there this many steps, so that an overshoot does not count.
// The likeliest winners come first, so that the other runs can stop early. Ties go to the earlier.
const ADAM_RATES = [0.05, 0.1, 0.2, 0.02, 0.5, 0.01, 1];

/**
 * Build the rotated quadratic, and a start with half of its cost along each eigenvector.
 * @param {number} kappa
 * @param {number} turn in degrees
 * @returns {Course}
 */
export function course(kappa, turn) {
  const [c, s] = unitVector(turn);
  const hessian = [
    [c * c + kappa * s * s, (1 - kappa) * c * s],
    [(1 - kappa) * c * s, s * s + kappa * c * c],
  ];
  const start = minus(times(1 / Math.sqrt(kappa), [-s, c]), [c, s]);
  return { quadratic: { hessian, centre: [0, 0], minimum: 0 }, start };
}

/**
 * Apply an update rule until convergence. `steps` is infinite if that takes more than `most`.
 * @param {Course} course
 * @param {Rule} rule
 * @returns {Run}
 */
function run({ quadratic, start }, rule, most = MOST_STEPS) {
  // Use scalars instead of vector helpers, because each frame takes thousands of steps.
  const [[a, b], [, c]] = quadratic.hessian;
  const [path, left, initial] = [[start], [1], dot(start, apply(quadratic.hessian, start))];
  let [x, y] = start;
  let steps = 1;
  for (let t = 1; t < steps + STAY; t++) {
    const update = rule([a * x + b * y, b * x + c * y], t);
    x += update[0];
    y += update[1];
    path.push([x, y]);
    left.push((a * x * x + 2 * b * x * y + c * y * y) / initial);
    if (left[t] > FINISH) steps = t + 1;
    if (steps > most) return { path, left, steps: Infinity };
  }
  return { path: path.slice(0, steps + 1), left: left.slice(0, steps + 1), steps };
}

/** @param {Course} course @param {number} kappa */
export function bestDescent(course, kappa) {
  return run(course, (g) => times(-2 / (kappa + 1), g));
}

/** @param {Course} course @param {number} kappa */
export function bestMomentum(course, kappa) {
  const root = Math.sqrt(kappa);
  const [rate, keep] = [4 / (root + 1) ** 2, ((root - 1) / (root + 1)) ** 2];
  let velocity = [0, 0];
  return { ...run(course, (g) => (velocity = minus(times(keep, velocity), times(rate, g)))), keep };
}

/**
 * Build Adam's update rule, which must match `textbook.adam_step`.
 * @param {number} rate
 * @returns {Rule}
 */
function adam(rate) {
  const [m, v] = [
    [0, 0],
    [0, 0],
  ];
  return (g, t) =>
    g.map((partial, k) => {
      m[k] = 0.9 * m[k] + 0.1 * partial;
      v[k] = 0.999 * v[k] + 0.001 * partial ** 2;
      return (-rate * (m[k] / (1 - 0.9 ** t))) / (Math.sqrt(v[k] / (1 - 0.999 ** t)) + 1e-8);
    });
}

/**
 * Choose Adam's rate by grid search, stopping each run once it is slower than the best so far.
 * @param {Course} course
 */
export function bestAdam(course) {
  const [first, ...others] = ADAM_RATES;
  let best = { ...run(course, adam(first)), rate: first };
  for (const rate of others) {
    const next = run(course, adam(rate), Math.min(best.steps, MOST_STEPS));
    if (next.steps < best.steps) best = { ...next, rate };
  }
  return best;
}
