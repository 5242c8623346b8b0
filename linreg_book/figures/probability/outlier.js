import { button, choice, format, padded, pointHandles } from "../kit/index.js";
import { logGaussian, logLaplace } from "../maths/densities.js";
import {
  absoluteLoss,
  atOneX,
  leastAbsolute,
  leastSquares,
  residuals,
  rss,
  subgradients,
} from "../maths/lines.js";
import { column, mean } from "../../web/vectors.js";
import { findOutliers } from "./outliers.js";

/**
 * How hard each point pulls on a line, in units of the average pull.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[][]} points
 * @param {Record<string, number[]>} pulls by colour
 */
function drawPulls(panel, points, pulls) {
  const order = points.map((_, k) => k).sort((a, b) => points[a][0] - points[b][0]);
  const top = Math.max(3, points.length / 2 + 0.5);
  const ticks = points.length > 12 ? undefined : order.map((_, place) => place + 1);
  panel.axes(
    { label: "points, left to right", domain: [0.4, points.length + 0.6], ticks },
    { label: "relative influence", domain: [-top, top] },
  );
  panel.straight([0, 0], "grey thin");
  Object.entries(pulls).forEach(([colour, values], side) => {
    const usual = mean(values.map(Math.abs)) || 1;
    order.forEach((k, place) => {
      panel.box(
        [place + 0.65 + 0.35 * side, 0],
        [place + 1 + 0.35 * side, values[k] / usual],
        `${colour} solid plain`,
      );
    });
  });
}

/**
 * Find the points that stand apart, and say how far each line would move among the rest
 * without them.
 * @param {number[][]} points
 * @param {number[][]} original the points before any drag
 * @param {number[][]} lines least squares and LAD
 * @param {number[]} size of the plot, in the data's units
 * @returns {[string, string, string]}
 */
function verdict(points, original, lines, [wide, tall]) {
  const { inX, inY } = findOutliers(points, [wide / 10, tall / 10]);
  const rest = points.filter((_, k) => !inX[k] && !inY[k]);
  const count = points.length - rest.length;
  if (!count) {
    const advice = "No point stands far from the rest. Drag one away, and compare the two lines.";
    return ["No outlier.", advice, "green"];
  }
  /** @param {number[][]} others */
  const gapsFromFitsTo = (others) =>
    [leastSquares(others), leastAbsolute(others)].map(([w0, w1], k) => {
      const onIt = rest.map(([x]) => [x, w0 + w1 * x]);
      const gap = Math.max(...residuals(onIt, lines[k]).map(Math.abs));
      return gap < 1e-9 * tall ? 0 : Number(gap.toPrecision(3));
    });
  const [ols, lad] = gapsFromFitsTo(rest);
  const [byOls, byLad] = [format(ols), format(lad)];
  const [apart, them] = count === 1 ? ["One point is", "it"] : [`${count} points are`, "them"];
  const far = `${apart} far from the rest.`;
  const facts = `${far} Without ${them}, least squares would move by up to ${byOls} and LAD by ${byLad}.`;
  if (Math.max(ols, lad) < tall / 50) return ["Little harm done.", facts, "green"];
  const reason = "LAD responds to the sign of a residual, and not to its size.";
  if (lad < ols / 2 && lad < tall / 10) return ["LAD resists.", `${facts} ${reason}`, "blue"];
  // Removing a point can move LAD's line, even though dragging that point has not.
  const dragged = gapsFromFitsTo(original);
  if (!inX.includes(true) && dragged[0] > 0 && dragged[1] < tall / 10) {
    const moved = `${far} Since the start, least squares has moved by up to ${format(dragged[0])} and LAD by ${format(dragged[1])}.`;
    return ["LAD resists.", `${moved} ${reason}`, "blue"];
  }
  const why = inX.includes(true)
    ? "A point far out in x has high leverage."
    : "A different line now has the least absolute loss.";
  return ["LAD gives way.", `${facts} ${why}`, "orange"];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  /** @type {number[][]} */
  const original = data.points;
  const [left, right] = padded(column(original, 0));
  const xRange = [left, right + 1.9 * (right - left)];
  const [low, high] = padded(column(original, 1), 0.3);
  const yRange = [low, high + 0.7 * (high - low)];
  const [tall, before] = [yRange[1] - yRange[0], leastAbsolute(original)];

  choice(figure, "axis", "Density axis", { linear: "Linear", log: "Logarithmic" }, figure.footer);
  const late = Math.max(
    0,
    residuals(original, before).findLastIndex((r) => r > 1e-9 * tall),
  );
  button(figure, "An outlier in y", () =>
    figure.set({ points: original.with(late, [original[late][0], yRange[1] - 0.04 * tall]) }),
  );
  button(figure, "An outlier in x", () =>
    figure.set({ points: original.with(0, [xRange[1] - 0.05 * (right - left), original[0][1]]) }),
  );
  const key = { "least squares": "orange", LAD: "blue" };
  const scatter = figure.panel(
    "Drag any point",
    "The points, with the least-squares line and the LAD line.",
    {
      height: 300,
      span: "wide",
      phoneHeight: 250,
      key: { ...key, "on the LAD line": "blue ring" },
    },
  );
  const pulls = figure.panel(
    "Each point's influence",
    "Two bars for each point: how hard it pulls on each line.",
    { height: 180, key },
  );
  const noise = figure.panel(
    "Assumed noise",
    "The Gaussian and Laplace densities, above LAD's residuals.",
    {
      height: 180,
      key: { Gaussian: "orange", Laplace: "blue", "LAD's residuals": "ink dots" },
    },
  );

  figure.onDraw(() => {
    /** @type {number[][]} */
    const points = state.points;
    const [ols, lad] = [leastSquares(points), leastAbsolute(points)];
    /** @param {number[]} line */
    const misses = (line) =>
      residuals(points, line).map((r) => (Math.abs(r) < 1e-9 * tall ? 0 : r));
    const r = misses(lad);
    const [sigma, b] = [
      Math.sqrt(rss(points, ols) / points.length),
      absoluteLoss(points, lad) / points.length,
    ];

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    for (const style of ["blue ring", "paper hole"])
      scatter.dots(
        points.filter((_, k) => r[k] === 0),
        style,
      );
    scatter.straight(ols, "orange thick"); // still seen when LAD lies on top of it
    scatter.straight(lad, "blue");
    pointHandles(figure, scatter);
    drawPulls(pulls, points, { orange: misses(ols), blue: subgradients(points, r) });

    const exact = r.every((value) => value === 0);
    const farthest = Math.max(...r.map(Math.abs));
    const span = exact ? tall : Math.max(1.15 * farthest, 3.5 * sigma);
    const peak = exact ? 1 : 1.15 * Math.max(1 / (2 * b), 0.4 / sigma);
    const log = state.axis === "log";
    const domain = [log ? peak / 1e5 : 0, log ? 2 * peak : peak];
    noise.axes({ label: "residual", domain: [-span, span] }, { label: "density", domain, log });
    if (exact) noise.remark("no noise is left to describe");
    else {
      noise.curve((e) => Math.exp(logGaussian(e, sigma)), "orange");
      noise.curve((e) => Math.exp(logLaplace(e, b)), "blue");
    }
    noise.dots(
      r.map((e) => [e, noise.y.value(noise.y.from - 4)]),
      "ink small",
    );

    if (atOneX(points)) {
      figure.say(
        "No slope to find.",
        "All the points share one x. Least squares predicts their mean, and LAD on their median.",
        "orange",
      );
    } else if (exact) {
      figure.say(
        "A perfect fit.",
        "The points lie on one line, and both methods find it.",
        "green",
      );
    } else figure.say(...verdict(points, original, [ols, lad], [xRange[1] - xRange[0], tall]));
    figure.number("olsSlope", "least-squares slope", atOneX(points) ? null : ols[1]);
    figure.number("ladSlope", "LAD slope", atOneX(points) ? null : lad[1]);
    figure.number("sigma", "σ = √(RSS / n)", exact ? 0 : sigma);
    figure.number("b", "b = ‖r‖₁ / n", exact ? 0 : b);
  });
}
