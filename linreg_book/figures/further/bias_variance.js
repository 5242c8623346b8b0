import { button, format, nearest, slider } from "../kit/index.js";
import { fitted, termsOf, variances } from "../maths/polynomial_fits.js";
import { normals } from "../maths/random.js";
import { mean, minus, plus, spaced, times } from "../../web/vectors.js";

/** @typedef {{degree: number, noise: number, bias: number, variance: number, error: number}} Parts */

const wave = (/** @type {number} */ x) => Math.sin(Math.PI * x);
const GRID = spaced(-1, 1, 101);
const TRUTH = GRID.map(wave);
const SEED = 0;
const LATEST = 30; // more curves than this blur into one band
const COATS = 5; // they share this many marks: each costs time, and more would hardly darken
const TALLEST = 0.5;
const NEGLIGIBLE = 5e-7;

/** @param {number[]} curve */
const alongGrid = (curve) => curve.map((y, k) => [GRID[k], y]);
/** @param {number[]} curve */
const squaredMiss = (curve) => mean(minus(curve, TRUTH).map((gap) => gap ** 2));

/**
 * Draw the samples, which are the same for every degree.
 * @param {number} n
 * @param {number} lam
 * @param {number} highest degree
 * @param {number} sigma
 */
function designOf(n, lam, highest, sigma) {
  const xs = spaced(-1, 1, n);
  const clean = xs.map(wave);
  const terms = termsOf(xs, GRID, highest, lam);
  const noise = sigma ** 2;
  // A fit is linear in y, so the average fit is the fit to the noiseless wave.
  const bars = variances(terms)
    .map((spread, k) => {
      const [bias, variance] = [squaredMiss(fitted(terms.slice(0, k + 1), clean)), noise * spread];
      return { degree: k, noise, bias, variance, error: noise + bias + variance };
    })
    .slice(1);
  /** @type {Record<number, number[]>} */
  const drawn = {};
  /** @param {number} k */
  const sample = (k) => (drawn[k] ??= plus(clean, times(sigma, normals(SEED, k, n))));
  return { n, lam, xs, clean, terms, bars, sample };
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, limits } = figure;
  const highest = limits.degree.high;
  const noise = data.sigma ** 2;

  slider(figure, "degree", "Degree", { domain: [limits.degree.low, highest], step: 1 });
  slider(figure, "n", "Points n", { domain: [limits.n.low, limits.n.high], step: 1 });
  slider(figure, "lam", "Penalty λ", { values: data.lams });
  button(figure, "New sample", () =>
    figure.set({ samples: (state.samples % limits.samples.high) + 1 }),
  );
  button(figure, "Clear earlier fits", () => figure.set({ samples: 1 }));
  const fits = figure.panel(
    "The fits",
    "The curves fitted to many samples, with their average and the true wave.",
    {
      height: 300,
      phoneHeight: 200,
      key: { fits: "blue", "average fit": "orange", truth: "ink dashed" },
    },
  );
  const stack = figure.panel(
    "The test error",
    "A bar for each degree, which stacks noise, squared bias and variance.",
    {
      height: 300,
      phoneHeight: 140,
      key: { noise: "grey shape", "bias²": "orange shape", variance: "blue shape" },
    },
  );

  let design = designOf(state.n, 0, highest, data.sigma);
  figure.onDraw(() => {
    const { degree, n, samples } = state;
    const lam = data.lams[nearest(data.lams, state.lam)];
    if (design.n !== n || design.lam !== lam) design = designOf(n, lam, highest, data.sigma);
    const { xs, clean, bars, sample } = design;
    const terms = design.terms.slice(0, degree + 1);
    const fit = (/** @type {number[]} */ y) => fitted(terms, y);
    const y = sample(samples - 1);
    const [latest, average] = [fit(y), alongGrid(fit(clean))];

    fits.axes({ label: "x", domain: [-1.04, 1.04] }, { label: "y", domain: [-2.4, 2.4] });
    fits.shape([...average, ...alongGrid(TRUTH).reverse()], "orange plain");
    /** @type {number[][][][]} */
    const coats = Array.from({ length: COATS }, () => []);
    for (let k = Math.max(0, samples - LATEST); k < samples - 1; k++)
      coats[k % COATS].push(alongGrid(fit(sample(k))));
    for (const curves of coats) fits.lines(curves, "blue thin faint");
    fits.line(alongGrid(latest), "blue");
    fits.line(average, "orange");
    fits.still("truth", () => fits.line(alongGrid(TRUTH), "ink dashed"));
    fits.dots(
      xs.map((x, k) => [x, y[k]]),
      n > 40 ? "ink small" : "ink",
    );
    drawBars(stack, bars, degree);

    const chosen = bars[degree - 1];
    figure.say(...verdict(chosen, figure.layers.has("panel-2") ? bars : null));
    figure.number("noise", "noise σ²", noise);
    if (chosen.bias < NEGLIGIBLE) figure.number("bias", "bias², to 6 places", 0);
    else figure.number("bias", "bias²", chosen.bias);
    figure.number("variance", "variance", chosen.variance);
    figure.number("error", "expected test error", chosen.error);
    figure.number("latest", "latest fit's test error", noise + squaredMiss(latest));
  });
}

/**
 * @param {import("../kit/panel.js").Panel} panel
 * @param {Parts[]} bars
 * @param {number} chosen degree
 */
function drawBars(panel, bars, chosen) {
  panel.axes(
    { label: "degree", domain: [0.4, bars.length + 0.6], ticks: bars.map((bar) => bar.degree) },
    { label: "error", domain: [0, TALLEST] },
  );
  for (const { degree, noise, bias, error } of bars) {
    const edges = [0, noise, noise + bias, error].map((edge) => Math.min(edge, TALLEST));
    const shade = degree === chosen ? "solid" : "strong";
    ["grey", "orange", "blue"].forEach((colour, k) =>
      panel.box([degree - 0.4, edges[k]], [degree + 0.4, edges[k + 1]], `${colour} plain ${shade}`),
    );
    if (degree === chosen) panel.text([degree, edges[3]], format(error, 3), "ink middle", [0, -5]);
    else if (error > TALLEST) panel.text([degree, TALLEST], "↑", "ink middle", [0, 0]);
  }
}

/**
 * @param {Parts} chosen
 * @param {Parts[] | null} bars null while the text has not yet shown them
 * @returns {[string, string, string]}
 */
function verdict({ noise, bias, variance }, bars) {
  const best = bars?.reduce((low, bar) => (bar.error < low.error ? bar : low));
  const lowest = best ? `Degree ${best.degree} has the lowest bar.` : "";
  if (bias + variance < noise / 2)
    return [
      "Near the floor.",
      `Over two thirds of the error is noise, which no fit can remove. ${lowest}`,
      "green",
    ];
  if (bias > variance)
    return [
      "Underfitting.",
      `Bias² outweighs variance: even the average fit misses the truth. ${lowest}`,
      "orange",
    ];
  return [
    "Overfitting.",
    `Variance outweighs bias²: each fit follows its own sample's noise. ${lowest}`,
    "blue",
  ];
}
