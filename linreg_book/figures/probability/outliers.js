// Which points stand apart from the rest, judged so that several cannot hide one another.
import { residuals } from "../maths/lines.js";
import { column } from "../maths/vectors.js";

/** How many times farther out than the majority a point must be, to stand apart. */
const FAR = 5;

/**
 * The size that a majority of some distances stay within. Any two points share a line, so a
 * majority is at least three.
 * @param {number[]} distances
 */
function usual(distances) {
  const sizes = Float64Array.from(distances, Math.abs).sort();
  return sizes[Math.min(sizes.length - 1, Math.max(2, sizes.length >> 1))];
}

/** @param {number[]} distances @param {number} least */
function far(distances, least) {
  const limit = Math.max(least, FAR * usual(distances));
  return distances.map((distance) => Math.abs(distance) > limit);
}

/**
 * The residuals from the line that a majority lie closest to. LAD's own line will not do, since
 * it may have been captured by the very points that we are looking for.
 * @param {number[][]} points not all at one x
 */
function offTrend(points) {
  const candidates = points.flatMap(([x0, y0], k) =>
    points
      .slice(0, k)
      .filter(([x1]) => x1 !== x0)
      .map(([x1, y1]) => (y1 - y0) / (x1 - x0))
      .map((slope) => residuals(points, [y0 - slope * x0, slope])),
  );
  const spreads = candidates.map(usual);
  return candidates[spreads.indexOf(Math.min(...spreads))];
}

/**
 * For each point, whether it is far out in x, and whether it is far from the trend in y.
 * @param {number[][]} points not all at one x
 * @param {number[]} least the smallest distances in x and in y that look far in the plot
 */
export function strays(points, least) {
  const x = column(points, 0);
  const middle = x.toSorted((a, b) => a - b)[x.length >> 1];
  const offCentre = x.map((value) => value - middle);
  return { inX: far(offCentre, least[0]), inY: far(offTrend(points), least[1]) };
}
