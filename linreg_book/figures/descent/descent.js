import {
  contours,
  format,
  formatSum,
  padded,
  player,
  startHandle,
  trail,
  upTo,
  weightAxes,
} from "../kit/index.js";
import { contour, descend, eigen, gradient, valueAt } from "../maths/quadratic.js";
import { quadraticCost } from "../maths/lines.js";
import { degreesBetween } from "../maths/space.js";
import { column, minus, plus, times } from "../../web/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  const [quadratic, steps] = [quadraticCost(data.points), data.steps];
  const limit = 2 / eigen(quadratic.hessian).steep.h;
  const reach = 1.25 * (Math.hypot(...minus(state.start, quadratic.centre)) || 1);
  const [xRange, yRange] = [0, 1].map((k) => padded(column(data.points, k)));

  const plane = figure.panel(
    "The path of descent",
    "The path of descent across the contours of the cost.",
    {
      height: 320,
      span: "tall",
      phoneHeight: 220,
      layer: "path",
      key: {
        path: "blue",
        "downhill, −∇J": ["orange", "arrow"],
        "same cost": ["ink", "arrow"],
        "direct route": ["grey dashed", "route"],
        minimum: "green cross",
      },
    },
  );
  const scatter = figure.panel(
    "The line on the data",
    "The points, and the line that the weights give at this step.",
    {
      height: 170,
      layer: "line",
      key: { data: "grey dots", now: "blue", best: "green dashed" },
    },
  );
  const curve = figure.panel("The cost", "The cost at each step, above the lowest possible.", {
    height: 140,
    layer: "cost",
    key: { path: "blue", lowest: "green dashed" },
  });
  const time = player(figure, steps, { seconds: 8, rewind: ["start"] });

  figure.onDraw(() => {
    const path = descend(quadratic, state.start, state.rate, steps);
    const taken = upTo(path, time());
    const here = taken[taken.length - 1];
    const downhill = times(-1, gradient(quadratic, here));
    const toMinimum = minus(quadratic.centre, here);
    const [steepness, distance] = [Math.hypot(...downhill), Math.hypot(...toMinimum)];
    const arrived = distance < reach / 40;

    weightAxes(plane, quadratic.centre, reach);
    contours(plane, quadratic);
    plane.cross(quadratic.centre, "green");
    if (!arrived && distance < 3 * reach) {
      if (layers.has("route")) plane.line([here, quadratic.centre], "grey dashed thin");
      if (layers.has("arrow")) {
        plane.line(contour(quadratic, valueAt(quadratic, here) - quadratic.minimum), "ink thin");
        plane.arrow(here, plus(here, times((0.3 * reach) / steepness, downhill)), "orange");
      }
    }
    trail(plane, taken, "blue");
    startHandle(figure, plane);

    scatter.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    scatter.still("points", () => scatter.dots(data.points, "grey small faint"));
    scatter.straight(quadratic.centre, "green dashed");
    scatter.straight(here, "blue");

    const costs = path.map((w, k) => [k, valueAt(quadratic, w)]);
    curve.axes(
      { label: "step", domain: [0, steps] },
      { label: "cost J", domain: [0, 1.12 * costs[0][1] || 1] },
    );
    curve.straight([quadratic.minimum, 0], "green dashed thin");
    trail(curve, upTo(costs, time()), "blue");

    const step = Math.floor(time());
    const line = `The line is ŷ = ${formatSum(path[step][0], path[step][1])} x.`;
    if (state.rate >= limit) {
      figure.say(
        "The rate is too large.",
        `At ${format(state.rate)}, each step overshoots by at least as much as the last. These data need a rate below ${format(limit)}.`,
        "orange",
      );
    } else if (arrived) {
      figure.say(
        "Near the minimum.",
        `${line} The gradient is almost zero here, so the steps are tiny.`,
        "green",
      );
    } else {
      const angle = Math.round(degreesBetween(downhill, toMinimum));
      const aim = angle
        ? `From here, downhill points ${angle}° away from the minimum.`
        : "From here, downhill points straight at the minimum.";
      const words = layers.has("route") ? `${line} ${aim}` : line;
      figure.say(step ? `Step ${step}.` : "Ready.", words, "blue");
    }
    figure.number("w0", "intercept w₀", path[step][0], "line");
    figure.number("w1", "slope w₁", path[step][1], "line");
    figure.number("cost", "cost J", costs[step][1], "cost");
    gradient(quadratic, path[step]).forEach((slope, k) =>
      figure.number(`gradient${k}`, `∂J/∂w${"₀₁"[k]}`, slope, "gradient"),
    );
  });
}
