// The learning rate for a newcomer: the line on the data, beside the path on the contours.
import { contours, padded, player, upTo, weightAxes } from "../kit/index.js";
import { descend } from "../maths/quadratic.js";
import { quadraticCost } from "../maths/lines.js";
import { column, minus } from "../../web/vectors.js";
import { drawPaths, rateSlider, sayRegime } from "./regimes.js";

/** @type {Record<string, string>} */
const WHAT_THE_LINE_DOES = {
  Crawling: "The steps are so short that the line is still on its way when they run out.",
  Converging: "Each step brings the line closer to the best one.",
  Oscillating: "Each step overshoots, so the line swings to and fro. But the swings die away.",
  Diverging: "Each step overshoots by more than the last, and the line swings out of sight.",
};
const ON_THE_EDGE = "This is the very edge. The swings neither grow nor die away.";

/** @param {import("../kit/figure.js").Figure} figure */
export function mountFirstLook(figure) {
  const { data, state } = figure;
  const quadratic = quadraticCost(data.points);
  const reach = 1.3 * (Math.hypot(...minus(state.start, quadratic.centre)) || 1);
  const [xRange, yRange] = [0, 1].map((k) => padded(column(data.points, k)));
  const regimeNow = rateSlider(figure, quadratic, "Learning rate");

  const size = { height: 280, phoneHeight: 190 };
  const scatter = figure.panel(
    "The line, step by step",
    "The data, the line after each step so far, and the best line.",
    { ...size, key: { data: "grey dots", lines: "blue", best: "green dashed" } },
  );
  const plane = figure.panel(
    "Each line is one point here",
    "The same steps as a path across the contours of the cost, towards the best line.",
    { ...size, key: { steps: "blue", best: "green cross" } },
  );
  const time = player(figure, data.steps, { autoplay: true, hasSlider: false });

  figure.onDraw(() => {
    const path = descend(quadratic, state.start, state.rate, data.steps);
    const taken = upTo(path, time());

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    scatter.still("points", () => scatter.dots(data.points, "grey small faint"));
    const across = (/** @type {number[]} */ [w0, w1]) => xRange.map((x) => [x, w0 + w1 * x]);
    scatter.lines(taken.slice(0, -1).map(across), "blue thin faint");
    scatter.straight(taken[taken.length - 1], "blue thick");
    scatter.straight(quadratic.centre, "green dashed");

    weightAxes(plane, quadratic.centre, reach, ["height of the line at 0", "slope of the line"]);
    contours(plane, quadratic);
    drawPaths(figure, plane, quadratic, taken);

    const regime = regimeNow();
    const isOnTheEdge = Math.abs(state.rate / data.limit - 1) < 1e-9;
    sayRegime(
      figure,
      quadratic,
      regime,
      isOnTheEdge ? ON_THE_EDGE : WHAT_THE_LINE_DOES[regime.name],
    );
    const step = Math.floor(time());
    figure.number("step", "step", step);
    figure.number("w0", "height", path[step][0]);
    figure.number("w1", "slope", path[step][1]);
  });
}
