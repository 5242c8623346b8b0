// Find outliers with medians, so that several of them cannot mask one another.
import { residuals } from "../maths/lines.js";
import { column } from "../../web/vectors.js";

/** An outlier is more than this many times the median distance away. */
const FAR = 5;

/**
 * Return the median absolute distance, but at least the third smallest, since a line can pass
 * through any two points.
 * @param {number[]} distances
 */
function medianSize(distances) {
  const sizes = Float64Array.from(distances, Math.abs).sort();
  return sizes[Math.min(sizes.length - 1, Math.max(2, sizes.length >> 1))];
}

/** @param {number[]} distances @param {number} least */
function areFar(distances, least) {
  const limit = Math.max(least, FAR * medianSize(distances));
  return distances.map((distance) => Math.abs(distance) > limit);
}

/**
 * Return the residuals of the least-median line through two of the points. LAD's own line will not
 * do, since an outlier with high leverage can pull it.
 * @param {number[][]} points not all at one x
 */
function leastMedianResiduals(points) {
  const candidates = points.flatMap(([x0, y0], k) =>
    points
      .slice(0, k)
      .filter(([x1]) => x1 !== x0)
      .map(([x1, y1]) => (y1 - y0) / (x1 - x0))
      .map((slope) => residuals(points, [y0 - slope * x0, slope])),
  );
  const spreads = candidates.map(medianSize);
  return candidates[spreads.indexOf(Math.min(...spreads))];
}

/**
 * Say of each point whether it is an outlier in x, and whether it is one in y.
 * @param {number[][]} points not all at one x
 * @param {number[]} least the smallest distances in x and in y that look far in the plot
 */
export function findOutliers(points, least) {
  const x = column(points, 0);
  const middle = x.toSorted((a, b) => a - b)[x.length >> 1];
  const offCentre = x.map((value) => value - middle);
  return { inX: areFar(offCentre, least[0]), inY: areFar(leastMedianResiduals(points), least[1]) };
}
