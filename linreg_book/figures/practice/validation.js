import { button, nearest, padded } from "../kit/index.js";
import { column, polynomial } from "../../web/vectors.js";
import { estimatorControls } from "./controls.js";
import { diagnosis } from "./diagnosis.js";

/** @typedef {import("./diagnosis.js").Scores & {weights: number[][], curves: number[][]}} Run */

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const [xRange, yRange] = [
    padded(column(data.points, 0), 0.05),
    padded(column(data.points, 1), 0.25),
  ];

  estimatorControls(figure, "method", "Penalty");
  for (const [label, rule] of [
    ["Lowest validation error", "best"],
    ["One standard error", "simplest"],
  ]) {
    button(figure, label, () =>
      figure.set({ [`${state.method}_lam`]: data.runs[state.method][rule] }),
    );
  }
  const scatter = figure.panel(
    `A polynomial of degree ${data.degree}`,
    "The points, and the curve that is fitted at this λ.",
    {
      height: 220,
      span: "wide",
      phoneHeight: 170,
      key: { fit: "blue" },
    },
  );
  /** @param {string} title @param {string} about @param {Record<string, string>} key */
  const tabbed = (title, about, key) =>
    figure.panel(title, about, { height: 220, phone: "wide", tab: title, key });
  const errors = tabbed("The errors", "The training error and the validation error, against λ.", {
    training: "grey",
    "validation ± standard error": "orange",
    lowest: "green cross",
  });
  const weights = tabbed("The weights", "The weight of each power of x, against λ.", {
    "one line for each power of x": "blue",
  });

  figure.onDraw(() => {
    /** @type {Run} */
    const run = data.runs[state.method];
    const { lams, training, validation, spread } = run;
    const at = nearest(lams, state[`${state.method}_lam`]);
    const [lam, best] = [lams[at], lams.indexOf(run.best)];
    const lamAxis = { label: "penalty λ", domain: [lams[0], lams[lams.length - 1]], log: true };
    /** @param {number[]} values */
    const alongLams = (values) => values.map((value, k) => [lams[k], value]);

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    scatter.dots(data.points, data.points.length > 100 ? "grey small" : "grey");
    scatter.curve((x) => polynomial(run.curves[at], (x - data.shift) / data.scale), "blue");

    const top = Math.min(2 * Math.max(...validation), 100 * training[lams.length - 1]);
    errors.axes(lamAxis, {
      label: errors.compact ? "error" : "mean squared error",
      domain: [Math.max(0.6 * training[0], top / 1e6), top],
      log: true,
    });
    const edges = [-1, 1].map((side) =>
      alongLams(validation.map((value, k) => value + side * spread[k])),
    );
    errors.shape([...edges[0], ...edges[1].reverse()], "orange plain");
    errors.vertical(lam, "ink dashed thin");
    errors.line(alongLams(training), "grey");
    errors.line(alongLams(validation), "orange");
    errors.cross([run.best, validation[best]], "green");
    errors.dots([[lam, training[at]]], "grey large");
    errors.dots([[lam, validation[at]]], "orange large");
    if (validation[at] > top) errors.text([lam, top], "↑ off the scale", "orange");

    // Unpenalised weights are huge, so the scale is set by those near a sensible λ.
    const limit = 2.5 * Math.max(...run.weights[Math.max(0, best - 4)].map(Math.abs)) || 1;
    weights.axes(lamAxis, {
      label: weights.compact ? "weight" : "weight, on z-scores",
      domain: [-limit, limit],
    });
    weights.vertical(lam, "ink dashed thin");
    weights.lines(
      run.weights[0].map((_, j) => alongLams(column(run.weights, j))),
      "blue thin",
    );
    weights.dots(
      run.weights[at].map((w) => [lam, w]),
      "blue",
    );
    const missing = run.weights[at].filter((w) => !weights.holds([lam, w])).length;
    if (missing) weights.remark(`${missing} off the scale`);

    figure.say(...diagnosis(run, at));
    figure.number("training", "training error", training[at]);
    figure.number("validation", "validation error", validation[at]);
    figure.number("active", "non-zero weights", run.weights[at].filter(Boolean).length);
    figure.number("largest", "largest weight", Math.max(...run.weights[at].map(Math.abs)));
    figure.number("best", "best λ", run.best);
  });
}
