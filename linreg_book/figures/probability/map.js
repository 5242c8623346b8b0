import { append, choice, format, percent, slider, weightAxes, zeroLines } from "../kit/index.js";
import { levelSet, minimum } from "../maths/convex.js";
import { negativeLogDensity } from "../maths/densities.js";
import { column, dot, minus } from "../../web/vectors.js";

/** @typedef {import("../maths/convex.js").Surface} Surface */

/** @type {Record<string, string>} */
const WORDS = { flat: "Flat", gaussian: "Gaussian", laplace: "Laplace" };

/**
 * The estimator that each pair of noise and prior leads to.
 * @type {{noise: string, prior: string, name: string, loss: string, rule: string, lam?: (noise: number, prior: number) => number}[]}
 */
const ESTIMATORS = [
  { noise: "gaussian", prior: "flat", name: "Least squares", loss: "RSS", rule: "" },
  {
    noise: "gaussian",
    prior: "gaussian",
    name: "Ridge",
    loss: "RSS + λ‖w‖²",
    rule: "λ = σ² / τ²",
    lam: (s, t) => (s / t) ** 2,
  },
  {
    noise: "gaussian",
    prior: "laplace",
    name: "Lasso",
    loss: "RSS + λ‖w‖₁",
    rule: "λ = 2σ² / b",
    lam: (s, b) => (2 * s ** 2) / b,
  },
  { noise: "laplace", prior: "flat", name: "LAD", loss: "‖r‖₁", rule: "" },
  {
    noise: "laplace",
    prior: "gaussian",
    name: "LAD + ridge",
    loss: "‖r‖₁ + λ‖w‖²",
    rule: "λ = bₙ / 2τ²",
    lam: (b, t) => b / (2 * t ** 2),
  },
  {
    noise: "laplace",
    prior: "laplace",
    name: "LAD + lasso",
    loss: "‖r‖₁ + λ‖w‖₁",
    rule: "λ = bₙ / b",
    lam: (n, b) => n / b,
  },
];

/**
 * Draw the contours of a density, each a fixed ratio lower than its peak.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {Surface} f
 * @param {number[]} peak
 * @param {number} reach
 * @param {string} colour
 * @param {unknown} basis the settings that `f` depends on
 */
function hill(panel, f, peak, reach, colour, basis) {
  panel.still(basis, () => {
    for (const rise of [4.5, 2, 0.5])
      panel.shape(levelSet(f, peak, rise, 4 * reach + Math.hypot(...peak)), colour);
  });
}

/**
 * Say how the prior has moved the estimate.
 * @param {string} prior
 * @param {number[]} mle
 * @param {number[]} map
 */
function effectOf(prior, mle, map) {
  if (prior === "flat")
    return "A flat prior favours nothing, so the posterior has the shape of the likelihood.";
  if (mle.every((w) => w === 0)) return "The data and the prior agree: both peak at zero.";
  if (map === mle)
    return "The prior is too weak to pull it off the likelihood's sharp peak, so MAP equals MLE.";
  const zeros = prior === "laplace" ? ["w₁", "w₂"].filter((_, k) => map[k] === 0) : [];
  if (zeros.length === 2) return "It sits on the point of the prior, so w₁ and w₂ are exactly 0.";
  if (zeros.length) return `It sits on a crease of the prior, so ${zeros[0]} is exactly 0.`;
  const pull = Math.hypot(...minus(mle, map)) / Math.hypot(...mle);
  return pull < 0.1
    ? `The prior moves the answer by ${percent(pull)} of its size: the data have all but drowned it out.`
    : `The prior moves the answer by ${percent(pull)} of its size.`;
}

/** @param {Element} parent @param {(typeof ESTIMATORS)[0]} estimator @returns {HTMLElement} */
function card(parent, { noise, prior, name, loss, rule }) {
  const made = append(parent, "div");
  append(
    made,
    "span",
    {},
    `${WORDS[noise]} noise, ${prior === "flat" ? "flat" : WORDS[prior]} prior`,
  );
  append(made, "b", {}, name);
  append(made, "span", {}, rule ? `${loss},  ${rule.replaceAll(" ", "\u00a0")}` : loss);
  return made;
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const { points, reach } = data;
  const counts = [...new Set([2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, state.rows])].filter(
    (rows) => rows < points.length,
  );

  choice(figure, "noise", "Noise on y", { gaussian: WORDS.gaussian, laplace: WORDS.laplace });
  choice(figure, "prior", "Prior on w", WORDS);
  slider(figure, "rows", "Rows seen", {
    values: [...counts.sort((a, b) => a - b), points.length],
  });
  slider(figure, "noise_scale", () => `Noise scale ${state.noise === "gaussian" ? "σ" : "bₙ"}`, {
    domain: [data.noise / 5, data.noise * 4],
    log: true,
    span: "half",
  });
  slider(figure, "prior_scale", () => `Prior scale ${state.prior === "gaussian" ? "τ" : "b"}`, {
    domain: [reach / 30, reach],
    log: true,
    span: "half",
    when: () => state.prior !== "flat",
  });
  figure.grid.style.setProperty("--columns", "3");
  const before = figure.panel(
    "Prior",
    "Contours of belief about the two weights, before the data.",
    {
      height: 235,
      phone: "half",
      key: { "belief before the data": "purple shape" },
    },
  );
  const evidence = figure.panel(
    "× Likelihood",
    "Contours of how well each pair of weights explains the rows. The peak is the MLE.",
    {
      height: 235,
      phone: "half",
      key: { "its peak, the MLE": "orange cross" },
    },
  );
  const after = figure.panel(
    "∝ Posterior",
    "Contours of belief after the data. The peak is the MAP.",
    {
      height: 235,
      phone: "wide",
      phoneHeight: 180,
      key: { "its peak, the MAP": "green dots", MLE: "orange cross" },
    },
  );
  const sheet = figure.sheet("cards");
  const cards = ESTIMATORS.map((estimator) => card(sheet.parent, estimator));

  figure.onDraw(() => {
    const [x1, x2, y] = [0, 1, 2].map((k) => column(points.slice(0, state.rows), k));
    const { noise_scale: noiseScale, prior_scale: priorScale } = state;
    // A prior is the likelihood of two imaginary rows, each saying that one weight is zero.
    const prior = negativeLogDensity(state.prior, priorScale, [1, 0], [0, 1], [0, 0]);
    const likelihood = negativeLogDensity(state.noise, noiseScale, x1, x2, y);
    /** @type {Surface} */
    const posterior = (w1, w2) => prior(w1, w2) + likelihood(w1, w2);
    const flat = state.prior === "flat";
    const likeliest = minimum(likelihood, 100 * reach);
    const map = flat ? likeliest : minimum(posterior, 100 * reach);
    // A Laplace likelihood peaks at a corner or along a level edge, where the MAP may lie too.
    const unmoved =
      state.noise === "laplace" &&
      likelihood(map[0], map[1]) - likelihood(likeliest[0], likeliest[1]) <=
        1e-9 * likelihood(0, 0);
    const mle = unmoved ? map : likeliest;
    const parallel = dot(x1, x2) ** 2 >= (1 - 1e-10) * dot(x1, x1) * dot(x2, x2);
    const undecided = parallel || Math.max(...mle.map(Math.abs)) > 99 * reach;

    for (const panel of [before, evidence, after]) {
      weightAxes(panel, [0, 0], reach, ["w₁", "w₂"]);
      panel.still("zero lines", () => zeroLines(panel));
    }
    if (flat) {
      before.box([-9 * reach, -9 * reach], [9 * reach, 9 * reach], "purple plain");
      before.remark("all weights alike", "purple");
    } else hill(before, prior, [0, 0], reach, "purple", [state.prior, priorScale]);
    hill(evidence, likelihood, mle, reach, "orange", [state.noise, noiseScale, state.rows, mle]);
    hill(after, posterior, map, reach, "green", state);
    if (!undecided) {
      after.line([mle, map], "grey thin dashed");
      for (const panel of [evidence, after]) panel.cross(mle, "orange");
    }
    if (undecided || !evidence.holds(mle))
      evidence.remark(undecided ? "no single peak" : "peak out of view");
    if (undecided && flat) after.remark("no single peak", "green");
    else if (after.holds(map)) after.dots([map], "green large");
    else after.remark("peak out of view", "green");

    const chosen =
      ESTIMATORS.find((e) => e.noise === state.noise && e.prior === state.prior) ?? ESTIMATORS[0];
    ESTIMATORS.forEach((estimator, k) =>
      cards[k].classList.toggle("ll-chosen", estimator === chosen),
    );

    let story = effectOf(state.prior, mle, map);
    if (undecided) {
      story = "These rows cannot tell the two weights apart.";
      if (state.rows < points.length) story += " Show more of them.";
    }
    const lam = chosen.lam?.(noiseScale, priorScale) ?? null;
    const penalty = lam === null ? "" : `, with λ\u00a0=\u00a0${format(lam)}`;
    const loss = chosen.loss.replaceAll(" ", "\u00a0");
    if (figure.layers.has("estimator"))
      figure.say(`${chosen.name}.`, `The peak minimises ${loss}${penalty}. ${story}`, "green");
    else figure.say("The peak of the posterior.", story, "green");
    figure.number("lam", "λ", lam, "estimator");
    mle.forEach((w, k) => figure.number(`mle${k}`, `MLE w${"₁₂"[k]}`, undecided ? null : w));
    map.forEach((w, k) =>
      figure.number(`map${k}`, `MAP w${"₁₂"[k]}`, undecided && flat ? null : w),
    );
  });
}
