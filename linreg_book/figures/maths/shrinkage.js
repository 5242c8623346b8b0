// Ridge and lasso with two weights. RSS is (w − best)ᵀ G (w − best) plus a constant, with G = XᵀX.
import { netDot, netSum } from "./round_off.js";
import { dot, minus, plus, solve, sum, times } from "../../web/vectors.js";

const HALF_AXES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** @param {number} value @param {number} threshold */
export function softThreshold(value, threshold) {
  return Math.sign(value) * Math.max(netSum([Math.abs(value), -threshold]), 0);
}

/**
 * Solve ridge: (G + λI)⁻¹ G best, expanded so that a weight that should be zero is exactly 0.
 * @param {number[][]} G
 * @param {number[]} best the least-squares weights
 * @param {number} lam
 */
export function ridge(G, best, lam) {
  const [[a, b], [, c]] = G;
  const determinant = a * c - b * b;
  const divisor = determinant + lam * (a + c + lam);
  return G.map((row, k) => netSum([determinant * best[k], lam * netDot(row, best)]) / divisor);
}

/**
 * Solve the lasso from its KKT conditions. Fit the other weight alone: this one is zero if its
 * feature's correlation with the residual is within ±λ/2, and otherwise takes its sign from that.
 * @param {number[][]} G
 * @param {number[]} best
 * @param {number} lam
 */
export function lasso(G, best, lam) {
  const Xty = G.map((row) => netDot(row, best));
  const signs = [];
  for (const k of [0, 1]) {
    const other = 1 - k;
    const alone = softThreshold(Xty[other], lam / 2) / G[other][other];
    const correlationTerms = [Xty[k], -G[k][other] * alone];
    signs[k] = Math.sign(netSum(correlationTerms));
    if (netSum([...times(signs[k], correlationTerms), -lam / 2]) <= 0)
      return [0, 0].with(other, alone);
  }
  return minus(best, solve(G, times(lam / 2, signs)));
}

/**
 * Find the least-squares solutions within ±reach for which the lasso has a zero weight. Both
 * weights are zero in the `middle` polygon, and one is zero in each of the four `arms`.
 * @param {number[][]} G with ones on its diagonal
 * @param {number} lam
 * @param {number} reach
 */
export function zeroRegions(G, lam, reach) {
  // No solution in the square has a correlation or a fitted weight larger than this.
  const far = 2 * reach;
  const middle = [
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ].map((signs) => solve(G, times(Math.min(lam / 2, far), signs)));
  const arms = HALF_AXES.map((along, k) => {
    const [a, b, out] = [middle[k], middle[(k + 1) % 4], times(far, along)];
    return [a, b, plus(b, out), plus(a, out)];
  });
  return { middle: clipToSquare(middle, reach), arms: arms.map((arm) => clipToSquare(arm, reach)) };
}

/**
 * Find the fraction of least-squares solutions within ±reach for which the lasso has a zero weight.
 * @param {number[][]} G
 * @param {number} lam
 * @param {number} reach
 */
export function zeroShare(G, lam, reach) {
  const { middle, arms } = zeroRegions(G, lam, reach);
  return sum([middle, ...arms].map(area)) / (2 * reach) ** 2;
}

/**
 * Clip a convex polygon to the square ±reach, by the Sutherland–Hodgman algorithm.
 * @param {number[][]} corners
 * @param {number} reach
 */
function clipToSquare(corners, reach) {
  for (const side of HALF_AXES) {
    corners = corners.flatMap((a, k, all) => {
      const b = all[(k + 1) % all.length];
      const [over, nextOver] = [dot(a, side) - reach, dot(b, side) - reach];
      const crossing =
        over * nextOver < 0 ? [plus(a, times(over / (over - nextOver), minus(b, a)))] : [];
      return over <= 0 ? [a, ...crossing] : crossing;
    });
  }
  return corners;
}

/**
 * Find the area of a polygon, by the shoelace formula.
 * @param {number[][]} corners
 */
function area(corners) {
  const crosses = corners.map(([x, y], k) => dot([-y, x], corners[(k + 1) % corners.length]));
  return Math.abs(sum(crosses)) / 2;
}
