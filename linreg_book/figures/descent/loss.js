import {
  button,
  contours,
  formatSum,
  lineHandles,
  padded,
  percent,
  pointHandles,
} from "../kit/index.js";
import { contour } from "../maths/quadratic.js";
import { atOneX, quadraticCost, residuals, rss } from "../maths/lines.js";
import { netSum } from "../maths/round_off.js";
import { column, mean } from "../../web/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const [xRange, yRange] = [0, 1].map((k) =>
    padded(column([...data.points, ...state.points], k), 0.3),
  );
  const home = quadraticCost(data.points).centre;
  const slopes = (yRange[1] - yRange[0]) / (xRange[1] - xRange[0]);
  const reach = [1.1 * slopes * Math.max(...xRange.map(Math.abs)), 2 * slopes];

  button(figure, "Jump to the best line", () =>
    figure.set({ line: quadraticCost(state.points).centre }),
  );
  const scatter = figure.panel(
    "The data and your line",
    "The points and your line, with each residual drawn as a square.",
    {
      height: 320,
      phoneHeight: 230,
      layer: "data",
      key: { "your line": "blue", "squared residuals": "orange shape" },
    },
  );
  const plane = figure.panel(
    "The cost of every line",
    "The contours of the cost over intercept and slope, with your line and the best one as points.",
    {
      height: 320,
      layer: "plane",
      key: { "lines as costly as yours": "blue", "the best line": "green cross" },
      phoneHeight: 170,
    },
  );

  figure.onDraw(() => {
    /** @type {{points: number[][], line: number[]}} */
    const { points, line } = /** @type {any} */ (state);
    const quadratic = quadraticCost(points);
    const cost = rss(points, line) / (2 * points.length);

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    // Each square must look square on the screen, although the two axes have different units.
    const across =
      (scatter.y.pixel(0) - scatter.y.pixel(1)) / (scatter.x.pixel(1) - scatter.x.pixel(0));
    residuals(points, line).forEach((r, k) => {
      const [x, y] = points[k];
      scatter.box([x, y], [x - r * across * (line[1] < 0 ? -1 : 1), y - r], "orange");
      scatter.line(
        [
          [x, y],
          [x, y - r],
        ],
        "orange",
      );
    });
    scatter.straight(line, "blue");
    pointHandles(figure, scatter);
    lineHandles(figure, scatter);

    const [x, y] = ["intercept w₀", "slope w₁"].map((label, k) => ({
      label,
      domain: [home[k] - reach[k], home[k] + reach[k]],
    }));
    plane.axes(x, y);
    contours(plane, quadratic);
    plane.line(
      contour(quadratic, cost - quadratic.minimum, 50 * Math.hypot(...reach)),
      "blue thin",
    );
    plane.cross(quadratic.centre, "green");
    plane.handle({ label: "Intercept and slope", at: line, move: (w) => figure.set({ line: w }) });
    plane.text(line, "your line", "blue", [13, 16]);

    const yours = `Your line is ŷ = ${formatSum(line[0], line[1])} x.`;
    if (atOneX(points)) {
      figure.say(
        "No single best line.",
        "All the points share one x, so every line through their mean has the same cost.",
        "orange",
      );
    } else if (cost - quadratic.minimum <= 1e-9 * cost) {
      figure.say(
        "The best line.",
        `${yours} No other line makes the total area of the squares smaller.`,
        "green",
      );
    } else if (cost < 1.05 * quadratic.minimum) {
      figure.say(
        "Very close.",
        `${yours} Its orange area is within 5% of the lowest possible.`,
        "green",
      );
    } else {
      const gap = percent(1 - quadratic.minimum / cost);
      const best = quadratic.minimum
        ? `The best line has ${gap} less orange area.`
        : "The best line passes through every point.";
      figure.say("Room to improve.", `${yours} ${best}`, "blue");
    }
    figure.number("rss", "total area, RSS", rss(points, line), "rss");
    figure.number("cost", "cost J = RSS / 2n", cost, "cost");
    figure.number("lowest", "lowest possible J", quadratic.minimum, "plane");
    const heights = column(points, 1);
    const varies = heights.some((y) => y !== heights[0]);
    const tss = rss(points, [mean(heights), 0]);
    figure.number(
      "rSquared",
      "R²",
      varies ? netSum([1, -rss(points, line) / tss]) : null,
      "r-squared",
    );
  });
}
