// Project three dimensions on to the screen.
import { dot, mean, times } from "../../web/vectors.js";

/** @param {number[]} v */
export function unit(v) {
  return times(1 / (Math.hypot(...v) || 1), v);
}

/**
 * Find the angle between two vectors, in degrees.
 * @param {number[]} a
 * @param {number[]} b
 */
export function degreesBetween(a, b) {
  return (Math.acos(Math.max(-1, Math.min(1, dot(unit(a), unit(b))))) * 180) / Math.PI;
}

/**
 * Build an orthonormal basis: the ones vector, centred x, and the normal to their plane.
 * @param {number[]} x
 */
export function floorFrame(x) {
  const centred = x.map((value) => value - mean(x));
  // A constant x is parallel to the ones, so any orthogonal vector will do in its place.
  const isConstant = x.every((value) => value === x[0]);
  const [a, b] = [[1, 1, 1], isConstant ? [-1, 0, 1] : centred].map(unit);
  return [a, b, [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]];
}

/**
 * Build an orthographic projection, turned about the vertical and tilted down by angles in degrees.
 * @param {number[][]} frame
 * @param {number} turn
 * @param {number} tilt
 * @returns {(v: number[]) => number[]}
 */
export function camera(frame, turn, tilt) {
  const [t, p] = [turn, tilt].map((degrees) => (degrees * Math.PI) / 180);
  return (v) => {
    const [along, across, up] = frame.map((axis) => dot(axis, v));
    const depth = along * Math.sin(t) + across * Math.cos(t);
    return [along * Math.cos(t) - across * Math.sin(t), depth * Math.sin(p) + up * Math.cos(p)];
  };
}
