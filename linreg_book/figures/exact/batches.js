import { contours, format, slider, startHandle, trail, weightAxes } from "../kit/index.js";
import { descend, valueAt } from "../maths/quadratic.js";
import { quadraticCost, descendInBatches } from "../maths/lines.js";
import { mean, minus } from "../../web/vectors.js";

const GROWN = 10; // small batches make the cost jitter, so only a rise this large shows divergence

/**
 * Say which method is ahead. A noisy path can end on a lucky or an unlucky step, so a lead has to
 * show both in the final cost and in the average excess, to the digits displayed.
 * @param {number[]} finals the final cost of the batches, and of all rows at once
 * @param {number[]} averages their average excess over the last passes
 * @param {number} steps in a pass
 * @returns {[string, string, string]}
 */
function raceVerdict(finals, averages, steps) {
  const [atEnd, onAverage] = [finals, averages].map(([ours, theirs]) =>
    format(ours) === format(theirs) ? 0 : Math.sign(theirs - ours),
  );
  const [ours, theirs] = averages.map((value) => format(value));
  const compared = `Their average excess is ${ours}, against ${theirs} for all rows at once.`;
  if (atEnd > 0 && onAverage > 0)
    return [
      "Batches are ahead.",
      `Each pass buys ${steps} steps instead of one. ${compared}`,
      "blue",
    ];
  if (atEnd < 0 && onAverage < 0)
    return [
      "Noise has taken over.",
      `The batches keep the weights jumping about the minimum. ${compared} Lower the rate.`,
      "gold",
    ];
  const ending = [
    "But their last step leaves them behind.",
    "The two end level.",
    "But their last step leaves them ahead.",
  ][atEnd + 1];
  return [
    "No clear lead.",
    `Batches take ${steps} noisy steps a pass. ${compared} ${ending}`,
    "ink",
  ];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const { points, orders } = data;
  const quadratic = quadraticCost(points);
  const reach = 1.25 * (Math.hypot(...minus(state.start, quadratic.centre)) || 1);
  const sizes = [...new Set([1, 2, 4, 8, 16, 32, 64, 128, state.batch_size])].filter(
    (size) => size < points.length,
  );

  slider(figure, "batch_size", "Rows in a batch", {
    values: [...sizes.sort((a, b) => a - b), points.length],
  });
  slider(figure, "rate", "Learning rate α", {
    domain: [data.limit / 300, 0.8 * data.limit],
    log: true,
  });
  const key = { batches: "blue", "all rows at once": "orange" };
  const plane = figure.panel(
    `The path, after ${orders.length} passes`,
    "The paths of descent on batches and on all the rows, across the contours of the cost.",
    {
      height: 310,
      key: { ...key, minimum: "green cross" },
    },
  );
  const curve = figure.panel(
    "Progress for the work done",
    "How the cost falls with each pass through the data, for both kinds of descent.",
    {
      height: 310,
      key: { ...key, average: "ink dashed" },
    },
  );

  /**
   * Whether the last pass costs more than the best one, at a rate that can diverge. The rule is
   * that of `stochastic_descent`.
   * @param {number[]} costs
   */
  function isClimbing([first, ...costs]) {
    const each = costs.length / orders.length;
    const means = Array.from(orders, (_, k) => mean(costs.slice(k * each, (k + 1) * each)));
    const levels = [first, ...means].map((level) => Math.max(level, quadratic.minimum));
    const growth =
      Math.max(levels[levels.length - 1], costs[costs.length - 1]) / Math.min(...levels);
    const safe = state.batch_size < points.length ? data.rowLimit : data.limit;
    return (state.rate > safe && growth > GROWN) || (state.rate > data.limit && growth > 1);
  }

  figure.onDraw(() => {
    const { path, passes } = descendInBatches(
      points,
      orders,
      state.start,
      state.rate,
      state.batch_size,
    );
    const whole = descend(quadratic, state.start, state.rate, orders.length);
    /** @param {number[]} w */
    const excess = (w) => valueAt(quadratic, w) - quadratic.minimum;
    const costs = path.map((w) => valueAt(quadratic, w));
    const usual = Math.max(costs[0], valueAt(quadratic, [0, 0]));
    const diverged = !costs.every((cost) => cost <= 1e12 * usual) || isClimbing(costs);

    weightAxes(plane, quadratic.centre, reach);
    contours(plane, quadratic);
    plane.line(path, `blue thin ${path.length > 300 ? "faint" : ""}`);
    plane.dots(path.slice(-1), "blue large");
    trail(plane, whole, "orange");
    plane.cross(quadratic.centre, "green");
    startHandle(figure, plane);

    curve.axes(
      { label: "passes through the data", domain: [0, orders.length] },
      { label: "excess cost", domain: [usual / 1e6, usual * 10], log: true },
    );
    curve.line(
      path.map((w, k) => [passes[k], excess(w)]),
      `blue thin ${path.length > 300 ? "faint" : ""}`,
    );
    trail(
      curve,
      whole.map((w, k) => [k, excess(w)]),
      "orange",
    );

    const settled = mean(path.filter((_, k) => passes[k] > orders.length / 2).map(excess));
    if (!diverged)
      curve.line(
        [0.5, 1].map((share) => [share * orders.length, settled]),
        "ink dashed",
      );
    const finals = [costs[costs.length - 1], valueAt(quadratic, whole[orders.length])];
    if (diverged) {
      figure.say(
        "Diverging.",
        state.rate > data.limit
          ? "This rate is too high even for the whole table. Lower it."
          : "A small batch can be far more steeply curved than the whole table, so it needs a lower rate.",
        "orange",
      );
    } else if (state.batch_size >= points.length) {
      figure.say(
        "Plain gradient descent.",
        "One batch holds every row. There is no noise, but each pass buys only one step.",
        "ink",
      );
    } else if (!figure.layers.has("panel-2")) {
      figure.say(
        "Many noisy steps.",
        `With the same work, the blue path takes ${format(path.length - 1)} steps and the orange path takes ${orders.length}.`,
        "blue",
      );
    } else {
      const averages = [settled, mean(whole.slice(orders.length / 2 + 1).map(excess))];
      figure.say(...raceVerdict(finals, averages, (path.length - 1) / orders.length));
    }
    figure.number("steps", "steps taken", path.length - 1);
    figure.number("cost", "final cost, batches", diverged ? null : finals[0]);
    figure.number("settled", "average excess, last 4 passes", diverged ? null : settled);
    figure.number("wholeCost", "final cost, all rows", finals[1]);
  });
}
