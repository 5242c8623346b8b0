import { button, nearest, padded, percent } from "../kit/index.js";
import { netSum } from "../maths/round_off.js";
import { dot } from "../../web/vectors.js";
import { estimatorControls } from "./controls.js";

/** @param {number} rmse @param {number} baseline its RMSE @param {boolean} isMean */
function againstTheBaseline(rmse, baseline, isMean) {
  const gain = netSum([baseline, -rmse]);
  const name = isMean ? "predicting the mean" : "repeating the previous value";
  if (gain > 0)
    return `Its RMSE on rows it never saw is ${percent(gain / baseline)} below that of ${name}.`;
  return gain < 0
    ? `Its RMSE on rows it never saw is above that of ${name}.`
    : `Its RMSE on rows it never saw equals that of ${name}.`;
}

/**
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[][]} points actual and predicted
 * @param {string} target
 */
function drawResiduals(panel, points, target) {
  const residuals = points.map(([actual, predicted]) => [predicted, actual - predicted]);
  panel.axes(
    { label: `predicted ${target}`, domain: padded(residuals.map(([predicted]) => predicted)) },
    { label: "y − ŷ", domain: padded([0, ...residuals.map(([, miss]) => miss)]) },
  );
  panel.dots(residuals, "blue small");
  panel.straight([0, 0], "green dashed");
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  /**
   * @type {{rows: number[][], actual: number[], bars: number[], scales: number[], names: string[]}}
   */
  const { rows, actual, bars, scales, names } = data;
  const range = padded(actual);
  /**
   * The drawn weights, per standard deviation.
   * @param {number[]} weights
   */
  const effects = (weights) => bars.map((j) => weights[j + 1] * scales[j]);
  const unpenalised = effects(data.runs.ols.weights[0]);

  const penalised = estimatorControls(figure, "estimator", "Estimator");
  const choose = button(figure, "λ from cross-validation", () =>
    figure.set(Object.fromEntries(penalised.map((name) => [`${name}_lam`, data.runs[name].best]))),
  );
  const scatter = figure.panel(
    "Test rows",
    "Each test row's prediction against its actual value.",
    {
      height: 320,
      key: { "a perfect prediction": "green dashed" },
    },
  );
  const weights = figure.panel(
    "The weights",
    "A bar for each of the largest weights, beside that of least squares.",
    {
      height: 320,
      phoneHeight: 60 + 16 * bars.length,
      key: { "this fit": "blue shape", "exactly 0": "gold dots", "least squares": "ink dots" },
      ...(data.residuals && { phone: "wide", tab: "Weights" }),
    },
  );
  const misses =
    data.residuals &&
    figure.panel("Residuals", "Each test row's residual against its prediction.", {
      height: 200,
      span: "wide",
      phone: "wide",
      tab: "Residuals",
    });

  figure.onDraw(() => {
    const run = data.runs[state.estimator];
    choose.hidden = !run.lams.length;
    const at = run.lams.length ? nearest(run.lams, state[`${state.estimator}_lam`]) : 0;
    /** @type {number[]} */
    const [intercept, ...slopes] = run.weights[at];

    scatter.axes(
      { label: `actual ${data.target}`, domain: range },
      { label: scatter.compact ? "predicted" : `predicted ${data.target}`, domain: range },
    );
    const points = rows.map((row, i) => [actual[i], intercept + dot(row, slopes)]);
    scatter.dots(points, "blue small");
    scatter.straight([0, 1], "green dashed");
    const missing = points.filter((point) => !scatter.holds(point)).length;
    if (missing) scatter.remark(`${missing} off the scale`);
    if (misses) drawResiduals(misses, points, data.target);

    const sizes = effects(run.weights[at]);
    const domain = padded([0, ...sizes, ...unpenalised]);
    weights.axes(
      { label: "per standard deviation", domain },
      { label: "", domain: [bars.length - 0.4, -0.6], ticks: [] },
      { left: 104 },
    );
    bars.forEach((j, k) => {
      weights.rowName(k, names[j]);
      weights.box([0, k - 0.32], [sizes[k], k + 0.32], "blue strong plain");
    });
    weights.vertical(0, "grey thin");
    weights.dots(
      sizes.flatMap((size, k) => (size === 0 ? [[0, k]] : [])),
      "gold",
    );
    weights.dots(
      unpenalised.map((size, k) => [size, k]),
      "ink small",
    );

    const verdict = againstTheBaseline(run.rmse[at], data.baseline, data.baselineIsMean);
    const chosen =
      run.lams[at] === run.best
        ? " This λ was chosen by cross-validation."
        : " Look, but do not choose λ here: that would spend the test rows.";
    figure.say(`${run.caption}.`, verdict + (run.lams.length ? chosen : ""), "blue");
    figure.number("rmse", "root mean squared error (RMSE)", run.rmse[at]);
    figure.number("baseline", "RMSE of the baseline", data.baseline);
    figure.number("mae", "mean absolute error", run.mae[at]);
    figure.number("active", "features used", slopes.filter(Boolean).length);
  });
}
