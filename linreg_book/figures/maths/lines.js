// Fitting y = w₀ + w₁x to a handful of points [x, y].
import { netDot, netSum } from "./round_off.js";
import { column, dot, mean, solve, sum } from "../../web/vectors.js";

/** @param {number[][]} points @param {number[]} line */
export function residuals(points, [w0, w1]) {
  return points.map(([x, y]) => netSum([y, -w0, -w1 * x]));
}

/** @param {number[][]} points @param {number[]} line */
export function rss(points, line) {
  const r = residuals(points, line);
  return dot(r, r);
}

/**
 * Whether every point has the same x, so that the slope is not identifiable.
 * @param {number[][]} points
 */
export function atOneX(points) {
  return points.every(([x]) => Math.abs(x - points[0][0]) <= 1e-14 * Math.abs(x));
}

/**
 * Fit the least-squares line. Its slope is 0 if every point has the same x.
 * @param {number[][]} points
 */
export function leastSquares(points) {
  const [x, y] = [column(points, 0), column(points, 1)];
  const [xMean, yMean] = [x, y].map((values) => netSum(values) / values.length);
  const [dx, dy] = [x.map((v) => v - xMean), y.map((v) => netSum([v, -yMean]))];
  const slope = atOneX(points) ? 0 : netDot(dx, dy) / dot(dx, dx);
  return [netSum([yMean, -slope * xMean]), slope];
}

/**
 * Describe the cost J(w₀, w₁) by its Hessian, minimiser and minimum.
 * @param {number[][]} points
 * @returns {import("./quadratic.js").Quadratic}
 */
export function quadraticCost(points) {
  const [x, centre] = [column(points, 0), leastSquares(points)];
  const hessian = [
    [1, mean(x)],
    [mean(x), dot(x, x) / x.length],
  ];
  return { hessian, centre, minimum: rss(points, centre) / (2 * x.length) };
}

/** @param {number[][]} points @param {number[]} line */
export function absoluteLoss(points, line) {
  return sum(residuals(points, line).map(Math.abs));
}

/**
 * Fit the least-absolute-deviations line. Some optimum passes through two points, so try each pair.
 * @param {number[][]} points
 */
export function leastAbsolute(points) {
  const lines = points.flatMap(([x0, y0], k) =>
    points.slice(0, k + 1).map(([x1, y1]) => {
      const slope = x0 === x1 ? 0 : (y1 - y0) / (x1 - x0);
      return [y0 - slope * x0, slope];
    }),
  );
  const losses = lines.map((line) => absoluteLoss(points, line));
  return lines[losses.indexOf(Math.min(...losses))];
}

/**
 * Find the subgradient of |r| at each point of a LAD fit. It is ±1 off the line, and the two
 * points on the line take the values that satisfy the optimality conditions.
 * @param {number[][]} points
 * @param {number[]} r the residuals, exactly 0 on the line
 */
export function subgradients(points, r) {
  const [signs, x] = [r.map(Math.sign), column(points, 0)];
  const [a, b, ...more] = r.flatMap((value, k) => (value === 0 ? [k] : []));
  const hasTwoOnLine = b !== undefined && more.length === 0;
  if (!hasTwoOnLine || x[a] === x[b]) return signs;
  const [u, v] = solve(
    [
      [1, 1],
      [x[a], x[b]],
    ],
    [-sum(signs), -dot(x, signs)],
  );
  return signs.with(a, u).with(b, v);
}

/**
 * Run mini-batch gradient descent. Return every iterate, and the epochs used to reach each.
 * @param {number[][]} points
 * @param {number[][]} orders the rows of each pass, shuffled
 * @param {number[]} start
 * @param {number} rate
 * @param {number} size rows in a batch; the last batch of a pass may have fewer
 */
export function descendInBatches(points, orders, start, rate, size) {
  const [path, passes] = [[start], [0]];
  orders.forEach((order, epoch) => {
    for (let first = 0; first < order.length; first += size) {
      const batch = order.slice(first, first + size).map((row) => points[row]);
      const [w0, w1] = path[path.length - 1];
      const r = residuals(batch, [w0, w1]);
      path.push([w0 + rate * mean(r), w1 + (rate * dot(r, column(batch, 0))) / r.length]);
      passes.push(epoch + (first + r.length) / order.length);
    }
  });
  return { path, passes };
}
