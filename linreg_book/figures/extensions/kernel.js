import { format, slider } from "../kit/index.js";
import { inverted } from "../../web/inverse.js";
import { apply, column, dot, mean, spaced, sum } from "../../web/vectors.js";

const ACROSS = { label: "x", domain: [-1.3, 1.3] };
const GRID = spaced(-1.3, 1.3, 261);

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, limits } = figure;
  const [xs, ys] = [0, 1].map((k) => column(data.points, k));
  for (const [key, label] of [
    ["width", "Width b"],
    ["lam", "Penalty λ"],
  ])
    slider(figure, key, label, { domain: [limits[key].low, limits[key].high], log: true });
  const bumps = figure.panel("The bumps", "One bump on each point, times its coefficient.", {
    phoneHeight: 160,
    key: { upward: "orange", downward: "purple" },
  });
  const total = figure.panel("Their sum", "The points, the sum of the bumps, and the true wave.", {
    phoneHeight: 190,
    key: { fit: "blue", truth: "ink dashed" },
  });

  figure.onDraw(() => {
    const { width, lam } = state;
    /** @param {number} x */
    const likeness = (x) => xs.map((at) => Math.exp(-(((x - at) / width) ** 2) / 2));
    const inverse = inverted(xs.map((x, i) => likeness(x).map((k, j) => (i === j ? k + lam : k))));
    const c = apply(inverse, ys);
    /** @param {number} x */
    const fit = (x) => dot(likeness(x), c);
    /** @param {number[][]} points */
    const error = (points) => mean(points.map(([x, y]) => (y - fit(x)) ** 2));
    const tallest = Math.max(...c.map(Math.abs));
    // tr K(K + λI)⁻¹ = n − λ tr (K + λI)⁻¹
    const freedom = xs.length - lam * sum(inverse.map((row, k) => row[k]));

    const reach = 1.1 * Math.max(tallest, 1.5);
    bumps.axes(ACROSS, { label: "height", domain: [-reach, reach] });
    const heights = GRID.map(likeness);
    const curves = c.map((size, i) => GRID.map((x, k) => [x, size * heights[k][i]]));
    for (const [sign, colour] of /** @type {const} */ ([
      [1, "orange"],
      [-1, "purple"],
    ]))
      bumps.lines(
        curves.filter((_, i) => Math.sign(c[i]) === sign),
        `${colour} thin`,
      );

    total.axes(ACROSS, { label: "y", domain: [-1.8, 1.8] });
    total.line(data.truth, "ink dashed thin");
    total.line(
      GRID.map((x, k) => [x, dot(heights[k], c)]),
      "blue",
    );
    total.dots(data.points, "ink");

    figure.say(...verdict(freedom, tallest));
    figure.number("training", "error on the points", error(data.points));
    figure.number("truth", "against the truth", error(data.truth));
    figure.number("freedom", "degrees of freedom", freedom);
    figure.number("tallest", "tallest bump", tallest);
  });
}

/** @param {number} freedom @param {number} tallest @returns {[string, string, string]} */
function verdict(freedom, tallest) {
  const uses = `The fit uses ${format(freedom, 2)} of its 12 degrees of freedom`;
  const cancel = tallest > 5 ? " Tall bumps of opposite signs nearly cancel." : "";
  if (freedom > 10)
    return ["Very flexible.", `${uses}, so it follows the points' noise.${cancel}`, "orange"];
  if (freedom < 3) return ["Stiff.", `${uses}, too few to follow the wave well.${cancel}`, "gold"];
  return ["In between.", `${uses}.${cancel}`, "blue"];
}
