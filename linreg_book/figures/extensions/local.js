import { format, padded, slider } from "../kit/index.js";
import { column, dot, spaced, sum } from "../../web/vectors.js";

const ONE_PLACE = 1e-12; // a weighted variance of x below this share of its squared range

/**
 * Fit the locally weighted line at a query point. Only the ratios of the row weights matter, so
 * the nearest row gets 1, and they cannot all underflow to 0.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {number} query
 * @param {number} bandwidth
 */
function localLine(xs, ys, query, bandwidth) {
  const squares = xs.map((x) => ((x - query) / bandwidth) ** 2 / 2);
  const nearest = Math.min(...squares);
  const weights = squares.map((square) => (square === nearest ? 1 : Math.exp(nearest - square)));
  const total = sum(weights);
  const [xMean, yMean] = [dot(weights, xs) / total, dot(weights, ys) / total];
  let [spread, together] = [0, 0];
  xs.forEach((x, i) => {
    spread += weights[i] * (x - xMean) ** 2;
    together += weights[i] * (x - xMean) * (ys[i] - yMean);
  });
  const isDecided = spread / total > ONE_PLACE * (Math.max(...xs) - Math.min(...xs)) ** 2;
  const slope = isDecided ? together / spread : NaN;
  const height = yMean + slope * (query - xMean);
  return { weights, slope, height, rows: total ** 2 / dot(weights, weights) };
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const [xs, ys] = [0, 1].map((k) => column(data.points, k));
  const [xRange, yRange] = [padded(xs), padded(ys, 0.2)];
  const span = Math.max(...xs) - Math.min(...xs);
  const grid = spaced(Math.min(...xs), Math.max(...xs), 121);

  slider(figure, "bandwidth", "Bandwidth b", { domain: [span / 100, 3 * span], log: true });
  const fit = figure.panel(
    "The local line",
    "The points, the line fitted near the query, and the curve of all such predictions.",
    {
      height: 250,
      span: "wide",
      key: { "near rows": "orange dots", "local line": "orange", "whole curve": "blue" },
    },
  );
  const say = figure.panel("Each row's weight", "A bar at each row's x, as tall as its weight.", {
    height: 120,
    phoneHeight: 110,
    span: "wide",
  });

  figure.onDraw(() => {
    const { query, bandwidth } = state;
    const { weights, slope, height, rows } = localLine(xs, ys, query, bandwidth);
    const across = { label: data.names[0], domain: xRange };
    const hasLine = Number.isFinite(height);

    fit.axes(across, { label: data.target, domain: yRange }, { left: 56 });
    fit.still(bandwidth, () => {
      const curve = grid.map((x) => [x, localLine(xs, ys, x, bandwidth).height]);
      fit.dots(data.points, "grey faint");
      fit.line(
        curve.filter(([, y]) => Number.isFinite(y)),
        "blue",
      );
    });
    fit.dots(
      data.points.filter((/** @type {number[]} */ _, /** @type {number} */ i) => weights[i] > 0.1),
      "orange",
    );
    if (hasLine) fit.straight([height - slope * query, slope], "orange thin");
    fit.vertical(query, "grey dashed thin");
    fit.handle({
      label: "The query",
      at: [query, hasLine ? height : ys[weights.indexOf(1)]],
      only: "x",
      move: ([x]) => figure.set({ query: x }),
    });

    say.axes(across, { label: "weight", domain: [0, 1.1], ticks: [0, 1] }, { left: 56 });
    const bell = (/** @type {number} */ x) => Math.exp(-(((x - query) / bandwidth) ** 2) / 2);
    say.curve(bell, "grey thin");
    say.lines(
      xs.map((x) => [0, bell(x)].map((top) => [x, top])),
      "orange",
    );

    figure.say(...verdict(hasLine, rows, xs.length));
    figure.number("height", "prediction", hasLine ? height : null);
    figure.number("slope", "local slope", hasLine ? slope : null);
    figure.number("rows", "rows' worth", rows);
  });
}

/**
 * @param {boolean} hasLine
 * @param {number} rows how many equal rows the weights are worth
 * @param {number} count
 * @returns {[string, string, string]}
 */
function verdict(hasLine, rows, count) {
  const worth = `The weights are worth ${format(rows, 2)} of the ${count} rows`;
  if (!hasLine)
    return ["No line.", "All the weight is at one x, which cannot decide a slope.", "orange"];
  if (rows > 0.95 * count)
    return ["Hardly local.", `${worth}, so this is close to the least-squares line.`, "gold"];
  if (rows < 4) return ["Very local.", `${worth}, so the curve follows their noise.`, "orange"];
  return ["Local.", `${worth}. The nearer a row is to the query, the more say it has.`, "blue"];
}
