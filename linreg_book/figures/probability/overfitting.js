import { format, slider } from "../kit/index.js";
import { fitted, termsOf } from "../maths/polynomial_fits.js";
import { column, mean, spaced } from "../../web/vectors.js";

const wave = (/** @type {number} */ x) => Math.sin(Math.PI * x);
const GRID = spaced(-1, 1, 161);
const PENALTIES = [0, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10];
const ERROR_RANGE = [0.002, 200];
const GOOD = 2; // a good fit's error on new points is within this factor of the true curve's

/** @param {number[][]} points @param {number[]} predictions */
const meanSquaredError = (points, predictions) =>
  mean(points.map(([, y], k) => (y - predictions[k]) ** 2));

/**
 * Fit every degree from 1 up, and find each fit's curve and its two errors.
 * @param {{points: number[][], fresh: number[][]}} data
 * @param {number} highest degree
 * @param {number} lam
 */
function fitAll({ points, fresh }, highest, lam) {
  const [x, y] = [column(points, 0), column(points, 1)];
  const bases = [GRID, x, column(fresh, 0)].map((where) => termsOf(x, where, highest, lam));
  return Array.from({ length: highest }, (_, k) => {
    const [curve, seen, unseen] = bases.map((terms) => fitted(terms.slice(0, k + 2), y));
    return {
      degree: k + 1,
      curve: curve.map((height, at) => [GRID[at], height]),
      training: meanSquaredError(points, seen),
      test: meanSquaredError(fresh, unseen),
    };
  });
}

/**
 * Judge a fit against the true curve, whose errors are due to the noise alone.
 * @param {{training: number, test: number}} fit
 * @param {{training: number, test: number}} truth
 * @returns {[string, string, string]}
 */
function verdict(fit, truth) {
  const cost = `Its error on new points is ${format(fit.test / truth.test, 2)} times the true curve's.`;
  if (fit.test < GOOD * truth.test) return ["A good fit.", cost, "green"];
  if (fit.training < truth.training)
    return [
      "Overfitting.",
      `It is closer to the twelve points than the truth is. ${cost}`,
      "orange",
    ];
  return ["Underfitting.", `It is too stiff to follow the wave. ${cost}`, "blue"];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers, limits } = figure;
  const highest = limits.degree.high;
  const [training, test] = [data.points, data.fresh].map((points) =>
    meanSquaredError(points, column(points, 0).map(wave)),
  );

  slider(figure, "degree", "Degree", { domain: [1, highest], step: 1 });
  slider(figure, "lam", "Penalty λ", { values: PENALTIES });
  const plot = figure.panel("The fit", "Twelve points, the true wave and the fitted polynomial.", {
    height: 300,
    phoneHeight: 210,
    layer: "fit",
    key: { fit: "blue", truth: "ink dashed", "new points": ["orange dots", "new-points"] },
  });
  const errors = figure.panel(
    "The two errors",
    "The mean squared error against the degree, on the training points and on new points.",
    {
      height: 300,
      phoneHeight: 140,
      layer: "errors",
      key: { "training points": "ink", "new points": "orange" },
    },
  );

  let latest = { lam: state.lam, fits: fitAll(data, highest, state.lam) };
  figure.onDraw(() => {
    const { degree, lam } = state;
    if (lam !== latest.lam) latest = { lam, fits: fitAll(data, highest, lam) };
    const fit = latest.fits[degree - 1];

    plot.axes({ label: "x", domain: [-1.04, 1.04] }, { label: "y", domain: [-2.2, 2.2] });
    if (layers.has("new-points")) plot.dots(data.fresh, "orange small faint");
    plot.curve(wave, "ink dashed thin");
    plot.line(fit.curve, "blue");
    plot.dots(data.points, "ink");

    errors.axes(
      { label: "degree", domain: [0.5, highest + 0.5], ticks: spaced(1, highest, highest) },
      { label: "mean squared error", domain: ERROR_RANGE, log: true },
    );
    errors.line(
      latest.fits.map((one) => [one.degree, one.training]),
      "ink",
    );
    errors.line(
      latest.fits.map((one) => [one.degree, one.test]),
      "orange",
    );
    errors.dots([[degree, fit.training]], "ink large");
    errors.dots([[degree, fit.test]], "orange large");

    figure.say(...verdict(fit, { training, test }));
    figure.number("training", "error on the training points", fit.training, "errors");
    figure.number("test", "error on new points", fit.test, "errors");
  });
}
