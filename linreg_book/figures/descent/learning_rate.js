import {
  button,
  contours,
  eigenAxes,
  ElementPool,
  format,
  percent,
  player,
  trail,
  upTo,
  weightAxes,
} from "../kit/index.js";
import { descend, eigen, valueAt } from "../maths/quadratic.js";
import { quadraticCost } from "../maths/lines.js";
import { netSum } from "../maths/round_off.js";
import { dot, minus, plus, times } from "../../web/vectors.js";
import { mountFirstLook } from "./first_look.js";
import { drawPaths, rateSlider, sayRegime } from "./regimes.js";

/**
 * @param {string} regime
 * @param {number} steep
 * @param {number} shallow each direction's factor
 * @param {number} steps
 */
function explanation(regime, steep, shallow, steps) {
  const left = percent(Math.abs(shallow) ** steps);
  // Show enough digits to tell the factor from −1.
  const size = format(-steep, Math.max(2, 2 - Math.floor(Math.log10(Math.abs(steep + 1) || 1))));
  if (Math.abs(steep) <= 0.02)
    return `The first step all but lands on the valley floor, and the rest run along it. After ${steps} steps, ${left} of the error along the valley is left.`;
  if (regime === "Crawling") {
    // A step that already removes half of the steep error cannot be made much longer.
    const cure =
      steep < 0.5 ? " The rate is not far below its limit, so try z-scoring the feature." : "";
    return `The steps are safe, but too short. After ${steps} of them, ${left} of the error along the valley is still there.${cure}`;
  }
  if (regime === "Converging")
    return `Descent drops into the valley, then follows it without overshooting. After ${steps} steps, ${left} of the error along the valley is left.`;
  if (Math.abs(steep + 1) < 1e-9)
    return "This is the very edge. Each step leaps the valley and lands exactly as far up the other side.";
  if (regime === "Diverging")
    return `Each step leaps the valley and lands ${size} times as far up the other side. The error grows without end.`;
  return `Each step overshoots the valley floor, but lands only ${size} times as far up the other side, so the zigzag decays.`;
}

/**
 * Draw the cost along the steep axis alone, where descent is a problem with one weight.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[]} errors the error along that axis, at each step so far
 * @param {number} curvature
 * @param {number} reach half the width of the contour plot
 */
function drawSection(panel, errors, curvature, reach) {
  const extraCost = (/** @type {number} */ error) => (curvature * error ** 2) / 2;
  const widest = 1.7 * Math.max(Math.abs(errors[0]), reach / 100);
  const top = extraCost(widest);
  panel.axes(
    { label: "error", domain: [-widest, widest] },
    { label: "cost", domain: [-0.08 * top, top], ticks: [] },
  );
  panel.still("parabola", () => panel.curve(extraCost, "grey"));
  const firstOutside = errors.findIndex((error) => Math.abs(error) > widest);
  const shown = firstOutside < 0 ? errors : errors.slice(0, firstOutside + 1);
  trail(
    panel,
    shown.map((error) => [error, extraCost(error)]),
    "blue",
  );
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  if (data.simple) return mountFirstLook(figure);
  const { steps, limit, best } = data;
  const quadratic = quadraticCost(data.points);
  const { steep, shallow } = eigen(quadratic.hessian);
  const reach = 1.3 * (Math.hypot(...minus(state.start, quadratic.centre)) || 1);

  const regimeNow = rateSlider(figure, quadratic, "Learning rate α");
  const presets = {
    Crawl: limit / 75,
    Converge: limit / 3,
    Oscillate: 0.95 * limit,
    Diverge: 1.1 * limit,
  };
  for (const [label, rate] of Object.entries(presets)) {
    button(figure, label, () => figure.set({ rate: Number(rate.toPrecision(3)) }));
  }
  button(figure, "Best rate", () => figure.set({ rate: best }));

  const plane = figure.panel(
    "The path of descent",
    "The path of descent across the contours of the cost, and their steep and shallow axes.",
    {
      height: 300,
      span: "tall",
      layer: "path",
      key: {
        descent: "blue",
        minimum: "green cross",
      },
    },
  );
  const ownCaption = new ElementPool(
    /** @type {Element} */ (plane.element.querySelector(".ll-key")),
  );
  const section = figure.panel(
    "Across the valley",
    "The cost's cross-section along the steep axis, a parabola, with each step marked on it.",
    { height: 140, phone: "half", layer: "section" },
  );
  const errors = figure.panel(
    "Parts of the error",
    "The fraction of the error left at each step, along the steep axis and the shallow one.",
    { height: 150, phone: "half", layer: "errors", key: { steep: "orange", shallow: "purple" } },
  );
  const curve = figure.panel("The cost", "The cost at each step, above the lowest possible.", {
    height: 120,
    phone: "wide",
    phoneHeight: 100,
    layer: "cost",
    key: { descent: "blue", lowest: "green dashed" },
  });
  const time = player(figure, steps, { autoplay: layers.has("player") });

  figure.onDraw(() => {
    const path = descend(quadratic, state.start, state.rate, steps);
    const taken = upTo(path, time());
    const costs = path.map((w, k) => [k, valueAt(quadratic, w)]);
    const regime = regimeNow();
    const factors = [steep, shallow].map(({ h }) => netSum([1, -state.rate * h]));
    const colours = ["orange", "purple"];

    weightAxes(plane, quadratic.centre, reach);
    contours(plane, quadratic);
    if (layers.has("axes")) eigenAxes(plane, quadratic);
    if (layers.has("parts")) {
      const firstError = minus(state.start, quadratic.centre);
      const corner = plus(quadratic.centre, times(dot(firstError, shallow.q), shallow.q));
      plane.arrow(quadratic.centre, corner, "purple");
      plane.arrow(corner, state.start, "orange");
    }
    drawPaths(figure, plane, quadratic, taken);
    if (state.own_path.length) ownCaption.add("span", { class: "ll-ink" }, "your path");
    ownCaption.finish();

    const across = taken.map((w) => dot(minus(w, quadratic.centre), steep.q));
    drawSection(section, across, steep.h, reach);

    const stepAxis = { label: "step", domain: [0, steps] };
    const top = 1.7 * costs[0][1] || 1;
    curve.axes(stepAxis, { label: "cost J", domain: [0, top] });
    curve.straight([quadratic.minimum, 0], "green dashed thin");
    trail(curve, upTo(costs, time()), "blue");
    const step = Math.floor(time());
    if (!(costs[step][1] <= top))
      curve.text([steps, top / 2], `↑ ${format(costs[step][1], 2)} by step ${step}`, "orange end");

    errors.axes(stepAxis, { label: "share left", domain: [-1.7, 1.7], ticks: [-1, 0, 1] });
    factors.forEach((factor, k) => {
      const shares = upTo(
        path.map((_, t) => [t, factor ** t]),
        time(),
      );
      const off = shares.findIndex(([, share]) => Math.abs(share) > 1.7);
      trail(errors, off < 0 ? shares : shares.slice(0, off + 2), colours[k]);
    });

    sayRegime(figure, quadratic, regime, explanation(regime.name, factors[0], factors[1], steps));
    figure.number("cost", `cost at step ${step}`, costs[step][1], "cost");
    figure.number("steep", "steep factor", factors[0], "factors");
    figure.number("shallow", "shallow factor", factors[1], "factors");
    figure.number("best", "best rate", best, "best");
    figure.number("limit", "stability limit", limit, "limit");
  });
}
