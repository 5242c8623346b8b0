// Pictures that several figures share: the contours of a cost, a path on them, and a line to drag.
import { contour, eigen, valueAt } from "../maths/quadratic.js";
import { minus, plus, spaced, times } from "../../web/vectors.js";

/** @typedef {import("./panel.js").Panel} Panel */
/** @typedef {import("./figure.js").Figure} Figure */
/** @typedef {import("../maths/quadratic.js").Quadratic} Quadratic */

/**
 * Draw axes for the plane of (w₀, w₁), with equal units.
 * @param {Panel} panel
 * @param {number[]} centre
 * @param {number} reach
 */
export function weightAxes(panel, centre, reach, labels = ["intercept w₀", "slope w₁"]) {
  const [x, y] = labels.map((label, k) => ({
    label,
    domain: [centre[k] - reach, centre[k] + reach],
  }));
  panel.axes(x, y, { equal: true });
}

/**
 * Fill the panel with evenly spaced contours, darker towards the minimum.
 * @param {Panel} panel
 * @param {Quadratic} quadratic
 */
export function contours(panel, quadratic, count = 10) {
  panel.still(["contours", quadratic.hessian, quadratic.centre, count], () => {
    const corners = panel.x.axis.domain.flatMap((x) => panel.y.axis.domain.map((y) => [x, y]));
    const rim = Math.max(
      ...corners.map((corner) => valueAt(quadratic, corner) - quadratic.minimum),
    );
    const far =
      30 * Math.max(...corners.map((corner) => Math.hypot(...minus(corner, quadratic.centre))));
    for (let k = count; k > 0; k--)
      panel.shape(contour(quadratic, rim * ((k - 0.4) / count) ** 2, far), "contour");
  });
}

/**
 * Draw and name the Hessian's eigenvectors: the steep one in orange, and the shallow one in purple.
 * @param {Panel} panel
 * @param {Quadratic} quadratic
 */
export function eigenAxes(panel, quadratic) {
  const far = 3 * (panel.x.high - panel.x.low);
  panel.still(["axes", quadratic.hessian, quadratic.centre], () =>
    Object.values(eigen(quadratic.hessian)).forEach(({ q }, k) => {
      panel.line(
        [-far, far].map((t) => plus(quadratic.centre, times(t, q))),
        `${k ? "purple" : "orange"} dashed thin`,
      );
    }),
  );
  const span = Math.min(panel.x.high - panel.x.low, panel.y.high - panel.y.low);
  for (const [name, { q }] of Object.entries(eigen(quadratic.hessian))) {
    const reaches = [0.55, -0.55, 0.4, -0.4, 0.25, -0.25];
    const places = reaches.map((t) => plus(quadratic.centre, times(t * span, q)));
    panel.textOnLine(places, name, name === "steep" ? "orange" : "purple");
  }
}

/**
 * Draw the contour of the loss and the contour of the penalty that touch at a penalised fit.
 * @param {Panel} panel
 * @param {Quadratic} quadratic
 * @param {number[]} w
 * @param {"circle" | "diamond"} shape
 */
export function penaltyContact(panel, quadratic, w, shape) {
  const radius = shape === "circle" ? Math.hypot(...w) : Math.abs(w[0]) + Math.abs(w[1]);
  const angles = spaced(0, 2 * Math.PI, shape === "circle" ? 97 : 5);
  panel.line(
    angles.map((angle) => times(radius, [Math.cos(angle), Math.sin(angle)])),
    "green",
  );
  panel.line(contour(quadratic, valueAt(quadratic, w) - quadratic.minimum), "ink thin");
  panel.dots([w], "blue large");
}

/**
 * Draw the lines w₁ = 0 and w₂ = 0.
 * @param {Panel} panel
 */
export function zeroLines(panel) {
  panel.vertical(0, "grey thin faint");
  panel.straight([0, 0], "grey thin faint");
}

/**
 * Cut a path off at a step, which may be fractional.
 * @param {number[][]} path
 * @param {number} time
 */
export function upTo(path, time) {
  const whole = Math.min(Math.floor(time), path.length - 1);
  const taken = path.slice(0, whole + 1);
  if (time === whole || whole === path.length - 1) return taken;
  return [...taken, plus(path[whole], times(time - whole, minus(path[whole + 1], path[whole])))];
}

/**
 * Draw a line with a dot at each step, and a larger dot at its end.
 * @param {Panel} panel
 * @param {number[][]} path
 * @param {string} colour
 */
export function trail(panel, path, colour) {
  panel.line(path, `${colour} thin`);
  panel.dots(path, `${colour} small`);
  panel.dots(path.slice(-1), `${colour} large`);
}

/**
 * Add two handles that tilt and lift the state's `line`.
 * @param {Figure} figure
 * @param {Panel} panel
 */
export function lineHandles(figure, panel) {
  const [low, high] = panel.x.axis.domain;
  const ends = [0.04, 0.96].map((share) => low + share * (high - low));
  /** @param {number} x */
  const level = (x) => figure.state.line[0] + figure.state.line[1] * x;
  ends.forEach((x, k) =>
    panel.handle({
      label: `${k ? "Right" : "Left"} end of the line`,
      at: [x, level(x)],
      only: "y",
      move: ([, y]) => {
        const pivot = ends[1 - k];
        const slope = (y - level(pivot)) / (x - pivot);
        figure.set({ line: [y - slope * x, slope] });
      },
    }),
  );
}

/**
 * Add a handle on each of the state's `points`.
 * @param {Figure} figure
 * @param {Panel} panel
 * @param {Partial<import("./handle.js").Grip>} options
 */
export function pointHandles(figure, panel, options = {}) {
  /** @type {number[][]} */
  const points = figure.state.points;
  points.forEach((at, k) =>
    panel.handle({
      label: `Point ${k + 1}`,
      at,
      style: "ink solid",
      move: (point) => figure.set({ points: figure.state.points.with(k, point) }),
      ...options,
    }),
  );
}

/**
 * Add a handle on the state's `start`.
 * @param {Figure} figure
 * @param {Panel} panel
 */
export function startHandle(figure, panel) {
  const at = figure.state.start;
  panel.handle({ label: "Starting weights", at, move: (start) => figure.set({ start }) });
  panel.text(at, "start", "ink", [13, 16]);
}
