// What both views of the learning rate share: its slider, its four regimes, and the path.
import { format, slider, startHandle, trail } from "../kit/index.js";
import { eigen } from "../maths/quadratic.js";
import { netDot } from "../maths/round_off.js";
import { times } from "../../web/vectors.js";

/** @typedef {import("../kit/figure.js").Figure} Figure */
/** @typedef {import("../maths/quadratic.js").Quadratic} Quadratic */

/**
 * List the regimes, with the rate at which each ends. Descent crawls while more than half of the
 * shallow direction's error outlasts the run, and oscillates once the steep one visibly overshoots.
 * @param {number} hMin
 * @param {number} hMax
 * @param {number} steps
 */
function regimes(hMin, hMax, steps) {
  return [
    { name: "Crawling", style: "grey", upTo: Math.min((1 - 0.5 ** (1 / steps)) / hMin, 1 / hMax) },
    { name: "Converging", style: "green", upTo: 1.02 / hMax },
    { name: "Oscillating", style: "gold", upTo: 2 / hMax },
    { name: "Diverging", style: "orange", upTo: Infinity },
  ];
}

/**
 * @param {Figure} figure
 * @param {Quadratic} quadratic
 * @param {string} label
 * @returns {() => {name: string, style: string}} the regime of the rate that is set
 */
export function rateSlider(figure, quadratic, label) {
  const { steps, limit, best } = figure.data;
  const { steep, shallow } = eigen(quadratic.hessian);
  const zones = regimes(shallow.h, steep.h, steps);
  const slowest = 10 ** Math.floor(Math.log10(limit / 1000));
  slider(figure, "rate", label, {
    domain: [slowest, 3 * limit],
    log: true,
    span: "wide",
    zones,
    marks: [
      { at: slowest, label: format(slowest), style: "grey" },
      { at: best, label: "best", style: "ink before", layer: "best" },
      { at: limit, label: "limit", style: "orange", layer: "limit" },
    ],
  });
  return () => zones.find((zone) => figure.state.rate <= zone.upTo) ?? zones[3];
}

/**
 * Draw the steps taken, the reader's own path, the minimum and the start.
 * @param {Figure} figure
 * @param {import("../kit/panel.js").Panel} plane
 * @param {Quadratic} quadratic
 * @param {number[][]} taken
 */
export function drawPaths(figure, plane, quadratic, taken) {
  const { rate, own_path } = figure.state;
  // A diverged path is cut off, since its later steps would only scribble across the picture.
  const gone = rate > figure.data.limit ? taken.findIndex((w) => !plane.holds(w)) : -1;
  trail(plane, gone > 0 ? taken.slice(0, gone + 1) : taken, "blue");
  if (gone > 0) plane.remark(`out of the picture at step ${gone}`);
  if (own_path.length) trail(plane, own_path, "ink");
  plane.cross(quadratic.centre, "green");
  startHandle(figure, plane);
}

/**
 * Give the verdict. A start with no error along the steep axis cannot oscillate at any rate, so
 * there the regime would not describe the picture.
 * @param {Figure} figure
 * @param {Quadratic} quadratic
 * @param {{name: string, style: string}} regime
 * @param {string} why
 */
export function sayRegime(figure, quadratic, regime, why) {
  const { q } = eigen(quadratic.hessian).steep;
  if (netDot([...figure.state.start, ...quadratic.centre], [...q, ...times(-1, q)]))
    return figure.say(`${regime.name}.`, why, regime.style);
  figure.say(
    "On the valley floor.",
    "This start has no error across the valley, which hides what the rate does. Drag it to one side.",
  );
}
