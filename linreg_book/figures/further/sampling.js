import { button, format, slider } from "../kit/index.js";
import { leastSquares, rss } from "../maths/lines.js";
import { normals } from "../maths/random.js";
import { dot, spaced } from "../../web/vectors.js";

const BINS = 41; // odd, so that one is centred on the truth

/**
 * @typedef {object} Sample
 * @property {number} place its number, from 1
 * @property {number[][]} points
 * @property {number[]} line
 * @property {number} error the standard error of its slope
 * @property {number[]} interval
 * @property {boolean} misses
 */

/**
 * Fit each sample. They share x, and differ only in their noise.
 * @param {import("../kit/figure.js").Figure} figure
 * @param {number[]} x centred
 * @returns {Sample[]}
 */
function drawSamples({ state, data }, x) {
  const [[w0, w1], freedom] = [data.truth, x.length - 2];
  return Array.from({ length: state.samples }, (_, k) => {
    const noise = normals(state.seed, k, x.length);
    const points = x.map((at, row) => [at, w0 + w1 * at + state.sigma * noise[row]]);
    const line = leastSquares(points);
    const error = Math.sqrt(rss(points, line) / freedom / dot(x, x));
    const margin = data.multipliers[freedom - 1] * error;
    const interval = [line[1] - margin, line[1] + margin];
    return { place: k + 1, points, line, error, interval, misses: Math.abs(line[1] - w1) > margin };
  });
}

/**
 * A dot for each slope, on top of the earlier ones in its bin.
 * @param {Sample[]} samples
 * @param {number} centre
 * @param {number} width of a bin
 */
function piled(samples, centre, width) {
  const heights = new Map();
  return samples.map(({ line }) => {
    const bin = Math.round((line[1] - centre) / width);
    heights.set(bin, (heights.get(bin) ?? 0) + 1);
    return [centre + bin * width, heights.get(bin)];
  });
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state, limits, data } = figure;
  const [most, [w0, w1]] = [limits.samples.high, data.truth];
  const afresh = () => (state.seed + 1) % (limits.seed.high + 1);

  slider(figure, "samples", "Samples", { domain: [1, most], step: 1 });
  slider(figure, "rows", "Rows n", { domain: [limits.rows.low, limits.rows.high], step: 1 });
  slider(figure, "sigma", "Noise σ", { domain: [limits.sigma.low, limits.sigma.high], step: 0.1 });
  slider(figure, "spread", "Spread of x", {
    domain: [limits.spread.low, limits.spread.high],
    step: 0.1,
  });
  button(figure, "Draw one", () =>
    figure.set(
      state.samples < most ? { samples: state.samples + 1 } : { samples: 1, seed: afresh() },
    ),
  );
  button(figure, `Draw ${most}`, () =>
    figure.set(state.samples < most ? { samples: most } : { seed: afresh() }),
  );
  const fits = figure.panel(
    "Fitted lines",
    "The line fitted to each sample, around the true line.",
    {
      height: 190,
      phone: "half",
      key: { truth: "ink dashed" },
    },
  );
  const pile = figure.panel(
    "Their slopes",
    "A dot for each sample's slope, piled up around the true slope.",
    { height: 190, phone: "half" },
  );
  const intervals = figure.panel(
    "95% intervals",
    "Each sample's interval for the slope. Those that miss the truth stand out.",
    {
      height: 190,
      span: "wide",
      phone: "wide",
      key: { catches: "blue", misses: "orange", truth: "ink dashed" },
    },
  );

  figure.onDraw(() => {
    const x = spaced(-state.spread, state.spread, state.rows);
    const samples = drawSamples(figure, x);
    const latest = samples[samples.length - 1];
    // Until the text has introduced the intervals, no sample is marked for missing.
    const hasIntervals = figure.layers.has("panel-3");
    const isMarked = (/** @type {Sample} */ { misses }) => hasIntervals && misses;
    const [caught, missed] = [false, true].map((side) =>
      samples.filter((s) => isMarked(s) === side),
    );
    const deviation = state.sigma / Math.sqrt(dot(x, x));
    // The axis holds still while it can, so that the reader sees the intervals change length.
    const reach = Math.max(1.25, 4 * deviation);
    const slopes = { label: "slope", domain: [w1 - reach, w1 + reach] };

    const ends = [-limits.spread.high - 0.3, limits.spread.high + 0.3];
    const height = Math.max(6, state.spread + 3.5 * state.sigma);
    const across = (/** @type {Sample} */ { line }) => ends.map((v) => [v, line[0] + line[1] * v]);
    fits.axes({ label: "x", domain: ends }, { label: "y", domain: [w0 - height, w0 + height] });
    fits.lines(caught.map(across), "blue thin faint");
    fits.lines(missed.map(across), "orange thin");
    fits.straight(latest.line, isMarked(latest) ? "orange" : "blue");
    fits.straight(data.truth, "ink dashed thin");
    fits.dots(latest.points, "ink small");

    const dots = piled(samples, w1, (2 * reach) / BINS);
    const dotOf = (/** @type {Sample} */ { place }) => dots[place - 1];
    const tallest = Math.max(20, ...dots.map(([, count]) => count));
    pile.axes(slopes, { label: "count", domain: [0, 1.05 * tallest] });
    pile.vertical(w1, "ink dashed thin");
    pile.dots(caught.map(dotOf), "blue small");
    pile.dots(missed.map(dotOf), "orange small");

    const bar = (/** @type {Sample} */ { place, interval }) => interval.map((end) => [place, end]);
    intervals.axes({ label: "sample", domain: [-1, most + 2] }, slopes);
    intervals.lines(caught.map(bar), "blue thin");
    intervals.lines(missed.map(bar), "orange");
    intervals.dots(
      missed.map(({ place, line }) => [place, line[1]]),
      "orange",
    );
    intervals.dots([[latest.place, latest.line[1]]], latest.misses ? "orange" : "blue small");
    intervals.straight([w1, 0], "ink dashed thin");

    figure.say(...(hasIntervals ? verdict(latest, missed.length, w1) : slopesVerdict(samples, w1)));
    figure.number("slope", "latest slope", latest.line[1]);
    figure.number("error", "its standard error", latest.error);
    figure.number("deviation", "true standard deviation", deviation);
    figure.number("misses", "misses", samples.filter((s) => s.misses).length, "panel-3");
  });
}

/**
 * @param {Sample[]} samples
 * @param {number} truth
 * @returns {[string, string, string]}
 */
function slopesVerdict(samples, truth) {
  const slopes = samples.map(({ line }) => line[1]);
  const [least, most] = [Math.min(...slopes), Math.max(...slopes)].map((end) => format(end, 3));
  if (slopes.length === 1)
    return ["One sample.", `Its slope is ${least}, and the true slope is ${truth}.`, "blue"];
  const text = `Their slopes run from ${least} to ${most}, and the true slope is ${truth}.`;
  return [`${slopes.length} samples.`, text, "blue"];
}

/**
 * @param {Sample} latest
 * @param {number} misses
 * @param {number} truth
 * @returns {[string, string, string]}
 */
function verdict({ place, interval, misses: latestMisses }, misses, truth) {
  const [low, high] = interval.map((end) => format(end, 3));
  const latest = latestMisses
    ? `The latest, ${low} to ${high}, misses the true slope of ${truth}.`
    : `The latest, ${low} to ${high}, catches the true slope of ${truth}.`;
  const colour = misses ? "orange" : "blue";
  if (place === 1) return ["One sample, one interval.", `${latest} Draw more.`, colour];
  const tally =
    misses === 1 ? `1 of ${place} intervals misses.` : `${misses} of ${place} intervals miss.`;
  return [tally, `In the long run, 5 in 100 do. ${latest}`, colour];
}
