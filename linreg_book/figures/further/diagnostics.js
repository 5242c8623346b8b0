import { button, choice, format, padded, slider } from "../kit/index.js";
import { coverage, drawsOf, inference, sampleOf, worldOf } from "../maths/assumptions.js";
import { mean, minus } from "../../web/vectors.js";

/** @typedef {import("../kit/panel.js").Panel} Panel */

// About three standard errors of a coverage near 95%, counted over 1,000 samples.
const CHANCE = 2;
const [LEAST, MOST] = [95 - CHANCE, 95 + CHANCE];

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state } = figure;
  /** @type {{x: number[], quantiles: number[], samples: number, multiplier: number}} */
  const { x: evenly, quantiles, samples, multiplier } = figure.data;
  /** @type {import("../maths/assumptions.js").Draws[] | undefined} */
  let draws;

  choice(figure, "broken", "Break", {
    none: "Nothing",
    curve: "Curve",
    uneven: "Uneven",
    correlated: "Correlated",
    heavy: "Heavy tails",
    omitted: "Omitted",
  });
  slider(figure, "amount", "How much", {
    domain: [0, 1],
    step: 0.05,
    when: () => state.broken !== "none",
  });
  button(figure, "New sample", () => figure.set({ sample: (state.sample + 1) % samples }));
  const size = /** @type {const} */ ({ height: 190, phone: "half" });
  const data = figure.panel(
    "One sample",
    "One sample's points, with its fitted line and the truth.",
    { ...size, key: { fit: "blue", truth: "ink dashed" } },
  );
  const leftOver = figure.panel(
    "Residuals",
    "That sample's residuals, against its predictions.",
    size,
  );
  const ranked = figure.panel(
    "Q–Q plot",
    "The sorted residuals against those of normal noise, which would lie on a line.",
    { ...size, key: { normal: "ink dashed" } },
  );
  const caught = figure.panel(
    "Coverage",
    "Two bars: how often the usual interval and the robust one catch the true slope.",
    {
      ...size,
      key: { [`${LEAST}–${MOST}%`]: "green shape" },
    },
  );

  figure.onDraw(() => {
    draws ??= Array.from({ length: samples }, (_, k) => drawsOf(k, evenly.length));
    const world = worldOf(evenly, state.broken, state.amount);
    const fits = draws.map((one) => inference(sampleOf(world, one)));
    const usual = coverage(fits, "usual", multiplier);
    const robust = coverage(fits, "robust", multiplier);

    const { x, y } = sampleOf(world, draws[state.sample]);
    const { intercept, slope, s } = fits[state.sample];
    const predictions = x.map((at) => intercept + slope * at);
    const residuals = minus(y, predictions);
    const scores = residuals.map((residual) => residual / s).sort((a, b) => a - b);

    data.axes({ label: "x", domain: aroundZero(x, 2.1) }, { label: "y", domain: aroundZero(y, 5) });
    data.dots(paired(x, y), "grey small");
    data.line(paired(evenly, evenly.map(world.truth)), "ink dashed thin");
    data.straight([intercept, slope], "blue");

    leftOver.axes(
      { label: "prediction", domain: padded(predictions) },
      { label: "residual", domain: aroundZero(residuals, 3) },
    );
    leftOver.straight([0, 0], "blue thin");
    leftOver.dots(paired(predictions, residuals), "orange small");

    ranked.axes(
      { label: "normal quantile", domain: padded(quantiles) },
      { label: "residual / s", domain: aroundZero(scores, 3) },
    );
    ranked.straight([0, 1], "ink dashed thin");
    ranked.dots(paired(quantiles, scores), "orange small");

    coverageBars(caught, usual, robust, samples);

    const [headline, colour] = judgement(usual, robust);
    const fault = state.amount ? state.broken : "none";
    if (figure.layers.has("panel-4")) figure.say(headline, CAUSES[fault], colour);
    else figure.say(SIGNS[fault][0], SIGNS[fault][1], fault === "none" ? "green" : "orange");
    figure.number("slope", "this slope", slope);
    figure.number("average", "average slope", mean(fits.map((fit) => fit.slope)));
    figure.number("usual", "usual, %", usual);
    figure.number("robust", "robust, %", robust);
  });
}

/** @param {number[]} across @param {number[]} up */
function paired(across, up) {
  return across.map((value, i) => [value, up[i]]);
}

/**
 * A range that holds every value, and stays still while they are all within `least` of zero.
 * @param {number[]} values
 * @param {number} least
 */
function aroundZero(values, least) {
  const reach = Math.max(least, ...values.map(Math.abs));
  return padded([-reach, reach], 0.04);
}

/** @param {Panel} panel @param {number} usual @param {number} robust @param {number} samples */
function coverageBars(panel, usual, robust, samples) {
  panel.axes(
    { label: `% of ${format(samples)} intervals`, domain: [0, 102], ticks: [0, 50, 95] },
    { label: "", domain: [0, 2], ticks: [] },
  );
  panel.box([LEAST, 0], [MOST, 2], "green strong plain");
  for (const [share, level, text, colour] of /** @type {const} */ ([
    [usual, 1, `usual: ${format(usual)}%`, "blue"],
    [robust, 0, `robust: ${format(robust)}%`, "purple"],
  ])) {
    panel.box([0, level + 0.12], [share, level + 0.45], `${colour} solid plain`);
    panel.text([0, level + 0.45], text, colour, [4, -5]);
  }
}

/**
 * Choose the headline and its colour, from the coverages alone.
 * @param {number} usual
 * @param {number} robust
 */
function judgement(usual, robust) {
  const [low, high] = [Math.min(usual, robust), Math.max(usual, robust)];
  if (high < LEAST) return ["Both intervals miss too often.", "orange"];
  if (low > MOST) return ["Both intervals are too wide.", "orange"];
  if (LEAST <= low && high <= MOST) return ["Both intervals keep their promise.", "green"];
  // Two coverages that merely straddle an edge of the band show no real difference.
  if (robust - usual > CHANCE && usual < LEAST && robust <= MOST)
    return ["Only the robust interval keeps its promise.", "purple"];
  return ["Too close to call whether both keep their promise.", "ink"];
}

/**
 * What each violated assumption does in the long run, whatever one sample happens to show.
 * @type {Record<string, string>}
 */
const CAUSES = {
  none: `Nothing is broken. Each interval should catch the true slope, 1, in 95% of samples, but chance alone can move the count from ${LEAST}% to ${MOST}%.`,
  curve:
    "The “true slope” is that of the curve's best straight line, 1. The bend is mistaken for noise, which widens the intervals.",
  uneven:
    "The noise grows with x, so the residuals tend to fan out. Only the robust interval allows for that.",
  correlated:
    "Each row's noise follows the last, so the residuals tend to come in runs. Both intervals assume independent rows.",
  heavy:
    "Rare wild points tend to bend the Q–Q plot's ends. But the slope averages over many rows, so coverage hardly suffers.",
  omitted:
    "A hidden variable raises both x and y, and x takes the credit: the slopes average more than the true 1. The residuals show nothing.",
};

/** What to say before the text has introduced coverage. @type {Record<string, string[]>} */
const SIGNS = {
  none: ["Nothing is broken.", "Any pattern that you see in the residuals is there by chance."],
  curve: ["The truth is curved.", "A line cannot follow it, so the residuals tend to bend."],
  uneven: ["The noise is uneven.", "It grows with x, so the residuals tend to fan out."],
  correlated: [
    "The noise is correlated.",
    "Each row's noise follows the last, so the residuals tend to come in runs.",
  ],
  heavy: ["The noise has heavy tails.", "Now and then, a residual lies far from all the others."],
  omitted: [
    "A variable is left out.",
    "It raises both x and y, so the line tends to be too steep. The residuals show nothing.",
  ],
};
