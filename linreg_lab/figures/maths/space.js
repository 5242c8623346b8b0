// Seeing three dimensions on a flat screen.
import { dot, mean, times } from "./vectors.js";

/** @param {number[]} v */
export function unit(v) {
  return times(1 / (Math.hypot(...v) || 1), v);
}

/**
 * Axes in which the plane of the ones and x is the floor: along the ones, across, and up.
 * @param {number[]} x
 */
export function floorFrame(x) {
  const [a, b] = [unit([1, 1, 1]), unit(x.map((value) => value - mean(x)))];
  return [a, b, [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]];
}

/**
 * A parallel view, turned about the vertical and tilted down by angles in degrees.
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
