// Gaussian and Laplace log-densities, centred on zero.
import { dot } from "../../web/vectors.js";

/** @param {number} value @param {number} sigma */
export function logGaussian(value, sigma) {
  return -((value / sigma) ** 2) / 2 - Math.log(sigma * Math.sqrt(2 * Math.PI));
}

/** @param {number} value @param {number} b */
export function logLaplace(value, b) {
  return -Math.abs(value) / b - Math.log(2 * b);
}

/**
 * Build the negative log-likelihood of the residuals y − w₁x₁ − w₂x₂, up to a constant.
 * @param {string} kind "gaussian", "laplace" or "flat"
 * @param {number} scale
 * @param {number[]} x1
 * @param {number[]} x2
 * @param {number[]} y
 * @returns {(w1: number, w2: number) => number}
 */
export function negativeLogDensity(kind, scale, x1, x2, y) {
  if (kind === "flat") return () => 0;
  if (kind === "gaussian") {
    // The result is quadratic in the weights, so six sums are sufficient statistics.
    const [a, b, c, d, e, f] = [
      dot(x1, x1),
      dot(x1, x2),
      dot(x2, x2),
      dot(x1, y),
      dot(x2, y),
      dot(y, y),
    ];
    const weight = 1 / (2 * scale ** 2);
    return (w1, w2) => weight * (w1 * (a * w1 + 2 * (b * w2 - d)) + w2 * (c * w2 - 2 * e) + f);
  }
  // Typed arrays speed up this loop, which runs for every point of a contour.
  const [a, b, c] = [x1, x2, y].map((values) => Float64Array.from(values));
  return (w1, w2) => {
    let total = 0;
    for (let i = 0; i < c.length; i++) total += Math.abs(c[i] - w1 * a[i] - w2 * b[i]);
    return total / scale;
  };
}
