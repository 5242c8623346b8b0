import {
  button,
  formatSum,
  matrix,
  padded,
  pointHandles,
  shown,
  weightAxes,
} from "../kit/index.js";
import { atOneX, leastSquares } from "../maths/lines.js";
import { netDot } from "../maths/round_off.js";
import { column, plus, times } from "../../web/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const [xRange, yRange] = [0, 1].map((k) =>
    padded(column([...data.points, ...state.points], k), 0.25),
  );
  const home = leastSquares(data.points);
  const reach = 2.5 * (Math.hypot(...home) || 1);

  button(figure, "Stack the points at one x", () => {
    const x = state.points[state.points.length >> 1][0];
    figure.set({ points: column(state.points, 1).map((y) => [x, y]) });
  });
  const scatter = figure.panel(
    "The points",
    "The points, and the line that solves the normal equation.",
    {
      phoneHeight: 190,
      key: { "least-squares line": "blue", residuals: "grey" },
    },
  );
  const plane = figure.panel(
    "Two equations, two unknowns",
    "Each equation as a line over intercept and slope. The solution is where they cross.",
    {
      key: { "Σ r = 0": "orange", "Σ x r = 0": "purple", ŵ: "blue dots" },
      phoneHeight: 160,
    },
  );
  // On a phone only the equation stays beside the panels, and the long X and y follow the verdict.
  const equation = figure.sheet("matrices", { phone: "wide" });
  const table = figure.sheet("matrices");

  figure.onDraw(() => {
    /** @type {number[][]} */
    const points = state.points;
    const columns = [points.map(() => 1), column(points, 0)];
    const gram = columns.map((a) => columns.map((b) => netDot(a, b)));
    const moment = columns.map((a) => netDot(a, column(points, 1)));
    const [w, singular] = [leastSquares(points), atOneX(points)];
    const colours = ["orange", "purple"];

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    scatter.lines(
      points.map(([x, y]) => [
        [x, y],
        [x, w[0] + w[1] * x],
      ]),
      "grey thin",
    );
    const tilt = (yRange[1] - yRange[0]) / (xRange[1] - xRange[0]);
    for (const slope of singular ? [-tilt / 2, 0, tilt / 2] : []) {
      scatter.straight([w[0] - slope * points[0][0], slope], "blue dashed thin");
    }
    if (singular) scatter.remark("all fit equally well", "blue");
    else scatter.straight(w, "blue");
    pointHandles(figure, scatter, { snap: data.snap });

    weightAxes(plane, home, reach);
    gram.forEach(([a, b], k) => {
      const along = times((50 * reach) / (Math.hypot(a, b) || 1), [b, -a]);
      plane.line(
        [plus(w, along), plus(w, times(-1, along))],
        `${colours[k]} ${singular && k ? "thick dashed" : ""}`,
      );
    });
    if (singular) plane.remark("only one equation");
    else if (plane.holds(w)) plane.dots([w], "blue large");
    else plane.remark("they cross outside the picture");

    matrix(
      table,
      "X",
      "X",
      points.map(([x]) => [1, x]),
      ["ink"],
    );
    matrix(
      table,
      "y",
      "y",
      points.map(([, y]) => [y]),
      ["ink"],
    );
    matrix(equation, "gram", "XᵀX", gram, colours);
    matrix(
      equation,
      "moment",
      "Xᵀy",
      moment.map((value) => [value]),
      colours,
    );
    matrix(
      equation,
      "w",
      "ŵ",
      w.map((value) => [singular ? null : value]),
      ["blue"],
    );

    if (singular) {
      figure.say(
        "No single answer.",
        "The x column is a multiple of the ones, so the second equation adds nothing to the first. XᵀX has no inverse, and every line through the mean of the points fits equally well.",
        "orange",
      );
    } else {
      const [first, second] = gram.map(
        ([a, b], k) =>
          `${shown(a)} w₀ ${b < 0 ? "−" : "+"} ${shown(Math.abs(b))} w₁ = ${shown(moment[k])}`,
      );
      figure.say(
        "One answer.",
        `Only the line ŷ = ${formatSum(w[0], w[1])} x satisfies both ${first} and ${second}.`,
        "blue",
      );
    }
    figure.number("rank", "independent equations", singular ? 1 : 2);
  });
}
