import { choice, padded, player, trail, upTo } from "../kit/index.js";
import { netSum } from "../maths/round_off.js";
import { polynomial, spaced } from "../../web/vectors.js";

/** @typedef {{loss: number[], slope: number[], turns: number[], lowest: number[]}} Curve */

/**
 * Find the first stationary point downhill from w. The rate is too small to jump over one.
 * @param {Curve} curve
 * @param {number} w
 */
function destination({ slope, turns }, w) {
  const [before, after] = [turns.findLast((t) => t <= w), turns.find((t) => t >= w)];
  return (polynomial(slope, w) > 0 ? (before ?? after) : (after ?? before)) ?? w;
}

/**
 * @param {Curve} curve
 * @param {number} start
 * @returns {[string, string, string]}
 */
function verdict(curve, start) {
  const { loss, turns, lowest } = curve;
  const end = destination(curve, start);
  if (turns.length === 1) {
    return [
      "One valley.",
      "Every start runs down to the same place. The cost of linear regression is convex too.",
      "green",
    ];
  }
  if (lowest.includes(end)) {
    return lowest.length === 1
      ? ["A lucky start.", "From here, downhill leads to the global minimum.", "green"]
      : ["Equally deep.", "From here, downhill leads to one of the global minima.", "green"];
  }
  const k = turns.indexOf(end);
  const hasLowerNeighbour = [turns[k - 1], turns[k + 1]].some(
    (w) => w !== undefined && polynomial(loss, w) < polynomial(loss, end),
  );
  const why = hasLowerNeighbour
    ? "Descent stalls at a stationary point that is not a minimum."
    : "From here, downhill leads to a local minimum. Descent uses only the slope where it stands, so it never finds the global minimum.";
  return ["Stuck.", why, "orange"];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const { domain, steps } = data;
  const heights = padded(
    spaced(domain[0], domain[1], 100).map((w) => polynomial(data.curves.valleys.loss, w)),
    0.14,
  );

  choice(figure, "shape", "Loss", { valleys: "Two valleys", bowl: "Convex" });
  const panel = figure.panel(
    "Where descent ends",
    "The curve of the loss, and the steps that descent takes on it from the start.",
    {
      span: "wide",
      phoneHeight: 240,
      key: {
        descent: "blue",
        "starts that reach the lowest point": "green shape",
        "starts that get stuck": "orange shape",
      },
    },
  );
  const time = player(figure, steps, { seconds: 5 });

  figure.onDraw(() => {
    /** @type {Curve & {rate: number}} */
    const curve = data.curves[state.shape];
    /** @param {number} w */
    const loss = (w) => netSum(curve.loss.map((c, power) => c * w ** power));
    const path = [Math.max(domain[0], Math.min(domain[1], state.start))];
    for (let k = 0; k < steps; k++)
      path.push(path[k] - curve.rate * polynomial(curve.slope, path[k]));

    panel.axes({ label: "weight w", domain }, { label: "loss", domain: heights });
    const edges = [domain[0], ...curve.turns, domain[1]];
    edges.slice(1).forEach((edge, k) => {
      const ground = spaced(edges[k], edge, 60).map((w) => [w, loss(w)]);
      const colour = curve.lowest.includes(destination(curve, (edges[k] + edge) / 2))
        ? "green"
        : "orange";
      panel.shape([[edges[k], heights[0]], ...ground, [edge, heights[0]]], `${colour} plain`);
    });
    panel.curve(loss, "ink");
    for (const w of curve.lowest)
      panel.text([w, loss(w)], "global minimum", "green middle", [0, 21]);
    trail(
      panel,
      upTo(
        path.map((w) => [w, loss(w)]),
        time(),
      ),
      "blue",
    );
    const at = [path[0], loss(path[0])];
    panel.handle({
      label: "Starting weight",
      at,
      only: "x",
      move: ([start]) => figure.set({ start }),
    });

    panel.text(at, "start", "ink end", [-14, -6]);

    figure.say(...verdict(curve, path[0]));
    const w = path[Math.floor(time())];
    figure.number("w", "weight w", w);
    figure.number("loss", "loss", loss(w));
    figure.number("lowest", "lowest possible", loss(curve.lowest[0]));
  });
}
