import { button, format, lineHandles, padded, percent, slider } from "../kit/index.js";
import { logGaussian } from "../maths/densities.js";
import { leastSquares, residuals } from "../maths/lines.js";
import { column, dot, spaced, sum } from "../../web/vectors.js";

const LABEL_ROOM = 80; // pixels for each density, if all are to share one row

/**
 * Write each density above its curve. Where they are crowded, every second one goes below.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[][]} bells each one's x and log-density
 */
function writeDensities(panel, bells) {
  const [bottom, top] = panel.y.axis.domain;
  const crowded = bells.length * LABEL_ROOM > panel.x.to - panel.x.from;
  bells
    .toSorted((a, b) => a[0] - b[0])
    .forEach(([x, log], k) => {
      const text = log < -200 ? "≈ 0" : format(Math.exp(log), 2);
      const apart = `\u00a0${text}\u00a0`; // or two numbers side by side read as one
      panel.text([x, crowded && k % 2 ? bottom : top], apart, "orange middle", [0, 0]);
    });
}

/**
 * @param {number} ratio σ over the most likely σ for this line
 * @param {number} excess RSS over the least RSS, minus 1
 * @param {number} farthest the largest residual, in units of σ
 * @returns {[string, string, string]}
 */
function verdict(ratio, excess, farthest) {
  if (farthest === 0) {
    const why = "Every residual is zero, so the likelihood grows without limit as σ shrinks.";
    return ["A perfect fit.", why, "green"];
  }
  if (ratio < 0.6) {
    const share = percent(Math.exp(-(farthest ** 2) / 2));
    const why = `The densities are too narrow for this line. One point lies ${format(farthest, 2)} σ from it, where the density is ${share} of the peak. One small factor drags down a whole product.`;
    return ["σ is too small.", why, "orange"];
  }
  if (ratio > 1.7) {
    const why =
      "No point is a surprise, but the densities are so wide that none of them is high anywhere.";
    return ["σ is too large.", why, "orange"];
  }
  if (excess > 0.01) {
    const why =
      "Whatever σ is, lowering RSS raises the log-likelihood. Drag the line to make the orange bars longer, the shortest most of all.";
    return ["A better line exists.", why, "blue"];
  }
  if (excess > 1e-9) {
    const why =
      "RSS is within 1% of its least. Press “Most likely line” to go the rest of the way.";
    return ["Almost the most likely line.", why, "green"];
  }
  if (Math.abs(ratio - 1) > 1e-9) {
    const advice = ratio < 1 ? "A larger σ would score higher." : "A smaller σ would score higher.";
    const next =
      Math.abs(ratio - 1) > 0.02 ? advice : "This σ is within 2% of the most likely one.";
    return ["The most likely line.", `It is the least-squares line, for every σ. ${next}`, "green"];
  }
  const why = "No other line and no other σ give these data a higher density.";
  return ["Maximum likelihood.", why, "green"];
}

/**
 * Describe the model to a reader who has not yet met the likelihood.
 * @param {number} farthest the largest residual, in units of σ
 * @returns {[string, string, string]}
 */
function surprise(farthest) {
  const where = `The farthest point lies ${format(farthest, 2)} σ from the line.`;
  if (farthest > 3) return ["A surprise.", `${where} Gaussian noise seldom exceeds 3 σ.`, "orange"];
  return ["Within reach of the noise.", where, "blue"];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  /** @type {{points: number[][], sigmas: number[]}} */
  const { points, sigmas } = data;
  const n = points.length;
  const [xRange, yRange] = [padded(column(points, 0), 0.2), padded(column(points, 1), 0.55)];
  /** @param {number[]} line */
  const misses = (line) =>
    residuals(points, line).map((r) => (Math.abs(r) < 1e-12 * (yRange[1] - yRange[0]) ? 0 : r));
  /** @param {number[]} line */
  const rss = (line) => dot(misses(line), misses(line));
  const bestLine = leastSquares(points);
  const leastRss = rss(bestLine);
  // One fixed scale for the density, so that a bell keeps its area as σ changes.
  const stretch = (xRange[1] - xRange[0]) * sigmas[0] * 1.7;
  const bestSigma = () => Math.sqrt(rss(state.line) / n);
  /** @param {number} squares RSS @param {number} sigma */
  const logLikelihood = (squares, sigma) => n * logGaussian(Math.sqrt(squares / n), sigma);

  slider(figure, "sigma", "Noise σ", { domain: sigmas, log: true, span: "wide" });
  button(figure, "Most likely line", () => figure.set({ line: bestLine }));
  button(figure, "Most likely σ for this line", () =>
    figure.set({ sigma: Math.min(bestSigma() || sigmas[0], figure.limits.sigma.high) }),
  );
  const scatter = figure.panel(
    "The model of the noise",
    "The points and your line, with a Gaussian density centred on the line at each point.",
    {
      height: 300,
      span: "wide",
      phoneHeight: 220,
      layer: "data",
      key: {
        "your line": "blue",
        "where y might fall": "blue shape",
        "density where it fell": ["orange", "densities"],
        residual: "grey dashed",
      },
    },
  );
  const byLine = figure.panel("ln L against RSS", "The log-likelihood against the line's RSS.", {
    height: 170,
    layer: "by-line",
    key: { you: "orange dots", "least squares": "green cross" },
  });
  const bySigma = figure.panel(
    "ln L against σ",
    "The log-likelihood for each standard deviation of the noise.",
    {
      height: 170,
      layer: "by-sigma",
      key: { you: "orange dots", "σ² = RSS / n": "green cross" },
    },
  );

  figure.onDraw(() => {
    const { line, sigma } = state;
    const r = misses(line);
    const logs = r.map((value) => logGaussian(value, sigma));
    const [squares, total, best] = [rss(line), sum(logs), bestSigma()];
    /** @param {number} value */
    const width = (value) => stretch * Math.exp(logGaussian(value, sigma));

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    points.forEach(([x, y], k) => {
      scatter.shape(
        spaced(-3.5 * sigma, 3.5 * sigma, 57).map((e) => [x + width(e), y - r[k] + e]),
        "blue",
      );
    });
    scatter.straight(line, "blue");
    scatter.lines(
      points.map(([x, y], k) => [
        [x, y],
        [x, y - r[k]],
      ]),
      "grey thin dashed",
    );
    if (layers.has("densities")) {
      scatter.lines(
        points.map(([x, y], k) => [
          [x, y],
          [x + width(r[k]), y],
        ]),
        "orange thick",
      );
      writeDensities(
        scatter,
        points.map(([x], k) => [x, logs[k]]),
      );
    }
    scatter.dots(points, "ink");
    lineHandles(figure, scatter);

    const squaresTop = Math.max(1.15 * squares, 5 * leastRss, n * sigmas[0] ** 2);
    const highest = logLikelihood(0, sigma);
    // Under a huge σ the log-likelihood is constant to within round-off.
    const heights = padded([highest, Math.min(highest - 0.01, logLikelihood(squaresTop, sigma))]);
    byLine.axes(
      { label: "RSS", domain: [0, squaresTop] },
      { label: "log-likelihood", domain: heights },
    );
    byLine.box([0, heights[0]], [leastRss, heights[1]], "grey plain");
    byLine.line(
      [leastRss, squaresTop].map((value) => [value, logLikelihood(value, sigma)]),
      "ink",
    );
    byLine.cross([leastRss, logLikelihood(leastRss, sigma)], "green");
    byLine.dots([[squares, total]], "orange large");
    byLine.text([0, heights[0]], "← out of reach", "grey");

    // The axes stretch to hold the peak and the reader's σ, even beyond the slider's ends.
    const peak = best || Math.min(sigma, sigmas[0]);
    const domain = [Math.min(sigmas[0], sigma, peak / 2), Math.max(sigmas[1], sigma, 2 * peak)];
    const summit = logLikelihood(squares, peak);
    const ceiling = Math.max(summit, logLikelihood(leastRss, Math.sqrt(leastRss / n) || sigmas[0]));
    const floor = Math.min(ceiling - 2.6 * n, summit - n);
    bySigma.axes(
      { label: "noise σ", domain, log: true },
      { label: "log-likelihood", domain: [floor, ceiling + 0.12 * (ceiling - floor)] },
    );
    bySigma.curve((value) => logLikelihood(squares, value), "ink");
    if (best) bySigma.cross([best, summit], "green");
    bySigma.dots([[sigma, Math.max(total, floor)]], "orange large");
    if (total < floor) bySigma.text([sigma, floor], `↓ ${format(total, 3)}`, "orange");

    const farthest = Math.max(...r.map(Math.abs)) / sigma;
    if (layers.has("by-line") || layers.has("by-sigma"))
      figure.say(...verdict(sigma / best, squares / leastRss - 1, farthest));
    else figure.say(...surprise(farthest));
    figure.number("logLikelihood", "log-likelihood", total, "by-line");
    figure.number("rss", "RSS", squares, "by-line");
    figure.number("bestSigma", "√(RSS / n)", best, "by-sigma");
    figure.number("leastLog", "worst point's log-density", Math.min(...logs));
  });
}
