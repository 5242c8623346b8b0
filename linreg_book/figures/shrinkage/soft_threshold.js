import { format, slider, zeroLines } from "../kit/index.js";
import { softThreshold } from "../maths/shrinkage.js";

const DOMAIN = [-3, 3];
const MOST_DIGITS = 12; // that format() prints

/** @param {number} value @param {number} digits */
const rounded = (value, digits) => Number(value.toPrecision(digits));

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state } = figure;
  slider(figure, "best", "Unpenalised w*", { domain: DOMAIN, step: 0.05 });
  slider(figure, "strength", "Penalty strength a", { domain: [0, 3], step: 0.05 });
  slider(figure, "curvature", "Curvature h", { domain: [0.5, 3], step: 0.05 });
  const sum = figure.panel(
    "A parabola plus a kink",
    "A parabola, the L1 penalty, and their sum with its lowest point.",
    {
      height: 310,
      layer: "sum",
      key: {
        loss: "grey",
        "a |w|": "green",
        subgradients: ["green dashed", "subgradients"],
        "their sum": "blue",
      },
    },
  );
  const maps = figure.panel(
    "Where the minimiser ends up",
    "The penalised weight against the unpenalised one, under L1 and under L2.",
    {
      height: 310,
      layer: "maps",
      key: { L1: "blue", L2: "purple", "exactly 0": "gold shape" },
    },
  );

  figure.onDraw(() => {
    const { best, strength, curvature } = state;
    const threshold = strength / curvature;
    /** @param {number} w */
    const loss = (w) => (curvature * (w - best) ** 2) / 2;
    /** @param {number} w */
    const objective = (w) => loss(w) + strength * Math.abs(w);
    const kept = curvature / (curvature + strength);
    // Two slopes that would be printed alike count as equal.
    const [pull, limit] = [curvature * Math.abs(best), strength].map((force) =>
      rounded(force, MOST_DIGITS),
    );
    const l1 = pull > limit ? softThreshold(best, threshold) : 0;

    sum.axes(
      { label: "weight w", domain: DOMAIN },
      { label: "objective", domain: [-0.4, Math.max(6, 1.3 * objective(l1))] },
    );
    zeroLines(sum);
    sum.curve(loss, "grey thin");
    sum.curve((w) => strength * Math.abs(w), "green thin");
    if (figure.layers.has("subgradients"))
      for (const slope of [-0.6, -0.2, 0.2, 0.6])
        sum.straight([0, slope * strength], "green dashed thin faint");
    sum.curve(objective, "blue");
    sum.line(
      [
        [l1, 0],
        [l1, objective(l1)],
      ],
      "blue dashed thin",
    );
    sum.dots([[l1, objective(l1)]], "blue large");
    sum.handle({
      label: "Unpenalised weight",
      at: [best, 0],
      only: "x",
      snap: 0.05,
      style: "grey",
      move: ([w]) => figure.set({ best: Math.max(-3, Math.min(3, w)) }),
    });
    sum.text([best, 0], "w*", "grey middle", [0, -15]);

    maps.axes(
      { label: "unpenalised weight w*", domain: DOMAIN },
      { label: "penalised weight", domain: DOMAIN },
    );
    maps.box([-threshold, -3], [threshold, 3], "gold plain");
    maps.straight([0, 1], "grey dashed thin");
    maps.vertical(best, "grey thin faint");
    maps.straight([0, kept], "purple");
    maps.line(
      [-9, -threshold, threshold, 9].map((w) => [w, softThreshold(w, threshold)]),
      "blue",
    );
    maps.dots([[best, kept * best]], "purple large");
    maps.dots([[best, l1]], "blue large");

    figure.say(...verdict(pull, limit));
    figure.number("threshold", "threshold a / h", threshold, "maps");
    figure.number("l1", "with L1", l1, "sum");
    figure.number("l2", "with L2", kept * best, "maps");
  });
}

/**
 * @param {number} pull of the loss on a weight at zero
 * @param {number} limit the most that the kink resists
 * @returns {[string, string, string]}
 */
function verdict(pull, limit) {
  if (limit === 0)
    return ["No penalty.", "With a = 0 there is no kink, so the minimiser is w*.", "ink"];
  let digits = 4;
  while (pull !== limit && rounded(pull, digits) === rounded(limit, digits)) digits++;
  const [slope, a] = [format(pull, digits), format(limit, digits)];
  if (pull > limit)
    return [
      "Pulled free.",
      `At w = 0 the size of the loss's slope is h|w*| = ${slope}, which exceeds a = ${a}. The minimiser is a/h nearer to zero than w* is.`,
      "blue",
    ];
  if (pull === limit)
    return [
      "Only just held.",
      `At w = 0 the size of the loss's slope is h|w*| = ${slope}, which equals a = ${a}. The minimiser is zero, but any steeper slope would move it.`,
      "gold",
    ];
  return [
    "Held at zero.",
    `At w = 0 the size of the loss's slope is h|w*| = ${slope}, which is less than a = ${a}. The minimiser is exactly zero.`,
    "gold",
  ];
}
