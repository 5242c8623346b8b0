// SVG path strings from points in pixels.

/** @param {number[]} point */
function spelt(point) {
  return `${tenths(point[0])} ${tenths(point[1])}`;
}

/** Formatting coordinates is much of a frame's work, and they repeat, so they are cached. @type {string[]} */
const onScreen = new Array(40000);

/** Format a number to one decimal place. @param {number} value */
function tenths(value) {
  const count = Math.round(10 * value);
  if (count >= 0 && count < onScreen.length) return (onScreen[count] ??= String(count / 10));
  return String(count / 10);
}

/**
 * The part of a segment inside a box, or null. A diverging path has coordinates far too large
 * for a browser to draw.
 * @param {number[]} a
 * @param {number[]} b
 * @param {number[][]} box the range of x, then of y
 */
function clipped(a, b, box) {
  if (![...a, ...b].every((value) => Math.abs(value) < 1e12)) return null;
  let [enter, leave] = [0, 1];
  for (const k of [0, 1]) {
    const [low, high] = box[k];
    if (a[k] === b[k]) {
      if (a[k] < low || a[k] > high) return null;
      continue;
    }
    const crossings = [low, high].map((edge) => (edge - a[k]) / (b[k] - a[k]));
    enter = Math.max(enter, Math.min(...crossings));
    leave = Math.min(leave, Math.max(...crossings));
  }
  if (enter > leave) return null;
  return [enter, leave].map((t) => [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]);
}

/** @param {number[][]} points @param {number[][]} box */
export function linePath(points, box) {
  const [[left, right], [top, bottom]] = box;
  /** @param {number[]} point */
  const isInside = (point) =>
    point[0] >= left && point[0] <= right && point[1] >= top && point[1] <= bottom;
  let [path, pen] = ["", ""];
  for (let k = 1; k < points.length; k++) {
    if (pen && isInside(points[k - 1]) && isInside(points[k])) {
      pen = spelt(points[k]);
      path += `L${pen}`;
      continue;
    }
    const piece = clipped(points[k - 1], points[k], box)?.map(spelt);
    if (piece) path += `${piece[0] === pen ? "" : `M${piece[0]}`}L${piece[1]}`;
    pen = piece?.[1] ?? "";
  }
  return path;
}

/** @param {number[][]} points */
export function shapePath(points) {
  const near = points.map((point) => point.map((value) => Math.max(-1e6, Math.min(1e6, value))));
  return near.length ? `M${near.map(spelt).join("L")}Z` : "";
}

/**
 * Strokes of no length, whose round caps draw thousands of dots as one element.
 * @param {number[][]} points
 */
export function dotsPath(points) {
  return points.map((point) => `M${spelt(point)}h0`).join("");
}
