// Ridge and lasso with two weights. RSS is (w − best)ᵀ G (w − best) plus a constant, with G = XᵀX.
import { apply, dot, minus, plus, solve, times } from "./vectors.js";

/** @param {number} value @param {number} threshold */
export function softThreshold(value, threshold) {
  return Math.sign(value) * Math.max(Math.abs(value) - threshold, 0);
}

/** @param {number[][]} G @param {number[]} best the least-squares weights @param {number} lam */
export function ridge(G, best, lam) {
  return solve(
    [
      [G[0][0] + lam, G[0][1]],
      [G[1][0], G[1][1] + lam],
    ],
    apply(G, best),
  );
}

/**
 * The best of the answers with one weight at zero and those with neither.
 * @param {number[][]} G
 * @param {number[]} best
 * @param {number} lam
 */
export function lasso(G, best, lam) {
  const moment = apply(G, best);
  const onAxis = [0, 1].map((k) => [0, 0].with(k, softThreshold(moment[k], lam / 2) / G[k][k]));
  const inside = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ]
    .map((signs) => ({ signs, w: minus(best, solve(G, times(lam / 2, signs))) }))
    .filter(({ signs, w }) => w.every((value, k) => value * signs[k] > 1e-12));
  /** @param {number[]} w */
  const objective = (w) =>
    dot(minus(w, best), apply(G, minus(w, best))) + lam * (Math.abs(w[0]) + Math.abs(w[1]));
  return inside[0]?.w ?? onAxis[objective(onAxis[0]) <= objective(onAxis[1]) ? 0 : 1];
}

/**
 * The least-squares positions that the lasso sends to an axis: a middle where both weights
 * are zero, and an arm along each half-axis, out to `far`.
 * @param {number[][]} G
 * @param {number} lam
 * @param {number} far
 */
export function zeroRegions(G, lam, far) {
  const middle = [
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map((signs) => solve(G, times(lam / 2, signs)));
  const arms = [
    [far, 0],
    [0, far],
    [-far, 0],
    [0, -far],
  ].map((out, k) => {
    const [a, b] = [middle[k], middle[(k + 1) % 4]];
    return [a, b, plus(b, out), plus(a, out)];
  });
  return { middle, arms };
}

/**
 * The share of the square within ±reach that a convex polygon covers.
 * @param {number[][]} corners
 * @param {number} reach
 */
export function shareOfSquare(corners, reach) {
  for (const side of [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ]) {
    corners = corners.flatMap((a, k, all) => {
      const b = all[(k + 1) % all.length];
      const [over, nextOver] = [dot(a, side) - reach, dot(b, side) - reach];
      const crossing =
        over * nextOver < 0 ? [plus(a, times(over / (over - nextOver), minus(b, a)))] : [];
      return over <= 0 ? [a, ...crossing] : crossing;
    });
  }
  const twice = corners.reduce(
    (total, [x, y], k, all) => total + dot([-y, x], all[(k + 1) % all.length]),
    0,
  );
  return Math.abs(twice) / (8 * reach ** 2);
}
