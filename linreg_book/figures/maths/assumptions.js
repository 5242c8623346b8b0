// Samples of y = x + noise that break one assumption, and the slope's intervals on them.
// The noise always has an average variance of 1.
import { normals } from "./random.js";
import { dot, mean } from "../../web/vectors.js";

export const TRUE_SLOPE = 1;
const SEED = 16;

/** @typedef {number[][]} Draws three standard normal draws for each row, as three lists */
/**
 * @typedef {object} Model
 * @property {(draws: Draws) => number[]} inputs a sample's x
 * @property {(x: number) => number} truth the regression function
 * @property {(z: number, other: number, row: number, last: number) => number} noise the error term,
 *   from the row's first two draws and the noise of the row before
 */

/** @param {number} sample @param {number} rows @returns {Draws} */
export function drawsOf(sample, rows) {
  const all = normals(SEED, sample, 3 * rows);
  return [0, 1, 2].map((k) => all.slice(k * rows, (k + 1) * rows));
}

/**
 * How each violated assumption changes the model, for an amount from 0 to 1.
 * By default x is evenly spaced, with a mean of zero.
 * @type {Record<string, (x: number[], amount: number) => Partial<Model>>}
 */
const VIOLATIONS = {
  none: () => ({}),
  curve(x, amount) {
    // The quadratic term is symmetric with mean zero, so the best straight line is unchanged.
    const meanSquare = dot(x, x) / x.length;
    return { truth: (at) => TRUE_SLOPE * at + 1.5 * amount * (at * at - meanSquare) };
  },
  uneven(x, amount) {
    const scales = x.map((at) => Math.exp(amount * at));
    const rms = Math.sqrt(dot(scales, scales) / x.length);
    return { noise: (z, _, row) => (z * scales[row]) / rms };
  },
  correlated(_, amount) {
    // The noise is an AR(1) process, scaled to have variance 1.
    const rho = 0.9 * amount;
    const innovation = Math.sqrt(1 - rho * rho);
    return { noise: (z, _, row, last) => (row ? rho * last + innovation * z : z) };
  },
  heavy: (_, amount) => ({ noise: (z, size) => z * Math.exp(amount * (size - amount)) }),
  omitted(_, amount) {
    // The hidden draw is a confounder, which drives both x and y.
    const correlation = 0.8 * amount;
    const ownScale = Math.sqrt(1 - correlation * correlation);
    return {
      inputs: ([hidden, , own]) => hidden.map((z, row) => correlation * z + ownScale * own[row]),
      noise: (hidden, other) => 0.6 * hidden + 0.8 * other,
    };
  },
};

/** @param {number[]} x @param {string} broken @param {number} amount @returns {Model} */
export function worldOf(x, broken, amount) {
  /** @type {Model} */
  const classical = { inputs: () => x, truth: (at) => TRUE_SLOPE * at, noise: (z) => z };
  return { ...classical, ...VIOLATIONS[broken](x, amount) };
}

/** @param {Model} model @param {Draws} draws */
export function sampleOf({ inputs, truth, noise }, draws) {
  const [z, other] = draws;
  const x = inputs(draws);
  const y = x.map(truth);
  for (let row = 0, last = 0; row < y.length; row++) {
    last = noise(z[row], other[row], row, last);
    y[row] += last;
  }
  return { x, y };
}

/**
 * Fit the least-squares line, with s and the slope's classical and robust (HC3) standard errors.
 * The loops avoid allocation, because each frame fits every sample.
 * @param {{x: number[], y: number[]}} sample
 */
export function inference({ x, y }) {
  const [n, xMean] = [x.length, mean(x)];
  let [sxx, ySum, sxy, rss, hc3Sum] = [0, 0, 0, 0, 0];
  for (let i = 0; i < n; i++) {
    sxx += (x[i] - xMean) ** 2;
    ySum += y[i];
    sxy += (x[i] - xMean) * y[i];
  }
  const slope = sxy / sxx;
  const intercept = ySum / n - slope * xMean;
  for (let i = 0; i < n; i++) {
    const residual = y[i] - intercept - slope * x[i];
    const leverage = 1 / n + (x[i] - xMean) ** 2 / sxx;
    rss += residual * residual;
    hc3Sum += (((x[i] - xMean) * residual) / (1 - leverage)) ** 2;
  }
  const s = Math.sqrt(rss / (n - 2));
  return {
    intercept,
    slope,
    s,
    usual: s / Math.sqrt(sxx),
    robust: Math.sqrt(hc3Sum) / sxx,
  };
}

/**
 * Find the percentage of fits whose interval contains the true slope.
 * @param {ReturnType<typeof inference>[]} fits
 * @param {"usual" | "robust"} kind
 * @param {number} multiplier standard errors on each side
 */
export function coverage(fits, kind, multiplier) {
  const covering = fits.filter((fit) => Math.abs(fit.slope - TRUE_SLOPE) <= multiplier * fit[kind]);
  return (100 * covering.length) / fits.length;
}
