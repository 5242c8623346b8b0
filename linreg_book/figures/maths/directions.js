// The eigendecomposition of a symmetric 2 × 2 matrix. Angles are in degrees, anticlockwise.
import { netSum } from "./round_off.js";

/**
 * The two eigenvalues. `axis` is the angle of the larger one's eigenvector.
 * @typedef {{larger: number, smaller: number, axis: number}} Spectrum
 */

/** Angles closer than this differ only by round-off. */
export const SAME_ANGLE = 1e-9;

/** @param {number[]} vector */
export function angleOf([x, y]) {
  return (Math.atan2(y, x) * 180) / Math.PI;
}

/**
 * Reduce an angle to the range [0, 360).
 * @param {number} angle
 */
export function withinTurn(angle) {
  return angle >= 0 ? angle % 360 : (360 + (angle % 360)) % 360;
}

/**
 * Return the unit vector at an angle, with an exact 0 at each right angle.
 * @param {number} angle
 */
export function unitVector(angle) {
  const radians = (angle * Math.PI) / 180;
  const vector = [Math.cos(radians), Math.sin(radians)];
  const isOnAxis = Math.abs(angle - 90 * Math.round(angle / 90)) < SAME_ANGLE;
  return isOnAxis ? vector.map(Math.round) : vector;
}

/**
 * Find the eigenvalues of a symmetric matrix, which may be indefinite.
 * @param {number[][]} A
 * @returns {Spectrum}
 */
export function spectrum([[a, b], [, c]]) {
  const [halfTrace, radius] = [(a + c) / 2, Math.hypot((a - c) / 2, b)];
  const far = halfTrace < 0 ? halfTrace - radius : halfTrace + radius;
  // Take the eigenvalue nearer zero from the determinant, to avoid cancellation.
  const near = far && netSum([(a / far) * c, -(b / far) * b]);
  const axis = angleOf([a - c, 2 * b]) / 2;
  return { larger: Math.max(far, near), smaller: Math.min(far, near), axis };
}

/**
 * Resolve Av into its component along the unit vector v, which is vᵀAv, and the one at +90° to v.
 * @param {Spectrum} spectrum
 * @param {number} angle of v
 */
export function partsOfProduct({ larger, smaller, axis }, angle) {
  const [x, y] = unitVector(angle - axis);
  return [netSum([larger * x * x, smaller * y * y]), netSum([smaller, -larger]) * x * y];
}
