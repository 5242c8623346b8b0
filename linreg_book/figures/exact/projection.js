import { button, drag, format, lineHandles, padded, slider } from "../kit/index.js";
import { atOneX, leastSquares, residuals } from "../maths/lines.js";
import { netDot } from "../maths/round_off.js";
import { camera, degreesBetween, floorFrame, unit } from "../maths/space.js";
import { column, dot, mean, minus, plus, spaced, times } from "../../web/vectors.js";

const ONES = [1, 1, 1];
const ORIGIN = [0, 0, 0];

/**
 * Move the points' x values towards their mean.
 * @param {number[][]} points
 * @param {number} fold
 */
function folded(points, fold) {
  const middle = mean(column(points, 0));
  return points.map(([x, y]) => [middle + (1 - fold) * (x - middle), y]);
}

/**
 * @param {number[][]} points as folded
 * @param {number} fold
 * @param {number} length of the reader's residual
 * @param {number} shortest of the best residual
 * @param {boolean} arrived whether the reader's predictions are the projection
 * @returns {[string, string, string]}
 */
function verdict(points, fold, length, shortest, arrived) {
  if (atOneX(points)) {
    return [
      "The columns are parallel.",
      "The plane has collapsed to a line. y still has exactly one projection on it, but many pairs of weights reach that projection.",
      "orange",
    ];
  }
  const angle = degreesBetween(ONES, column(points, 0));
  const [w0, w1] = leastSquares(points);
  // Moving a centred x towards its mean only shortens it, and a constant fit does not use x.
  if (fold >= 0.7 && Math.min(angle, 180 - angle) < 15 && w1) {
    return [
      "Nearly parallel.",
      `The plane is the same, so the projection has not moved. But reaching it takes ever larger weights that nearly cancel: now ${format(w0)} and ${format(w1)}.`,
      "gold",
    ];
  }
  if (!shortest) {
    const how = arrived
      ? "The three points are in line, and your line passes through them all."
      : "The three points are in line, so the best line leaves no residual. Yours still does.";
    return ["y lies in the plane.", how, "green"];
  }
  if (arrived) {
    return [
      "A right angle.",
      "Your predictions are the projection of y. The residual is orthogonal to both columns, and no point of the plane is closer.",
      "green",
    ];
  }
  if (length < 1.02 * shortest) {
    return ["Very close.", "Your residual is within 2% of the shortest possible.", "green"];
  }
  return [
    "Not the closest point.",
    "Your residual leans along the plane, so sliding your point that way would shorten it.",
    "blue",
  ];
}

/**
 * Let a drag on the panel turn the view.
 * @param {import("../kit/figure.js").Figure} figure
 * @param {HTMLElement} stage
 */
function turnable(figure, stage) {
  stage.classList.add("ll-turnable");
  stage.addEventListener("pointerdown", (event) => {
    const { turn, tilt } = figure.state;
    drag(stage, event, (dx, dy) =>
      figure.set({
        turn: ((((Math.round(turn + dx / 2) + 180) % 360) + 360) % 360) - 180,
        tilt: Math.max(0, Math.min(90, Math.round(tilt + dy / 2))),
      }),
    );
  });
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  const first = [...data.points, ...state.points];
  const [xRange, yRange] = [padded(column(first, 0), 0.3), padded(column(first, 1), 0.8)];

  slider(figure, "fold", "Fold the columns", { domain: [0, 1], step: 0.05 });
  slider(figure, "turn", "Turn, °", { domain: [-180, 180], step: 5 });
  slider(figure, "tilt", "Tilt, °", { domain: [0, 90], step: 5 });
  button(figure, "Jump to the best line", () =>
    figure.set({ line: leastSquares(folded(state.points, state.fold)) }),
  );
  const rows = figure.panel(
    "Row picture: three points",
    "Three points, your line, the best line and the residuals.",
    {
      height: 330,
      phoneHeight: 180,
      layer: "rows",
      key: { "your line": "blue", residuals: "orange", best: ["green dashed", "projection"] },
    },
  );
  const space = figure.panel(
    "Column picture: one point",
    "The plane of the two columns in three dimensions, with y, its projection and your predictions.",
    {
      height: 330,
      phoneHeight: 220,
      layer: "space",
      key: {
        "column space": "blue shape",
        "your residual": "orange",
        shortest: ["green dashed", "projection"],
      },
    },
  );
  turnable(figure, space.stage);

  figure.onDraw(() => {
    const points = folded(state.points, state.fold);
    const [x, y, best] = [column(points, 0), column(points, 1), leastSquares(points)];
    const [r, leftover] = [residuals(points, state.line), residuals(points, best)];
    const [yours, projection] = [minus(y, r), minus(y, leftover)];
    const size = Math.max(...[y, x, ONES].map((v) => Math.hypot(...v)));
    const arrived = Math.hypot(...minus(yours, projection)) <= 1e-11 * Math.hypot(...y);

    rows.axes({ label: data.names[0], domain: xRange }, { label: data.target, domain: yRange });
    if (layers.has("projection")) rows.straight(best, "green dashed thin");
    rows.lines(
      points.map((point, k) => [point, [x[k], yours[k]]]),
      "orange",
    );
    rows.straight(state.line, "blue");
    points.forEach((at, k) => {
      /** @param {number[]} point */
      const move = ([, height]) =>
        figure.set({ points: state.points.with(k, [state.points[k][0], height]) });
      rows.handle({
        label: `Point ${k + 1}`,
        at,
        only: "y",
        style: "ink solid",
        snap: data.snap,
        move,
      });
    });
    lineHandles(figure, rows);

    const frame = floorFrame(column(state.points, 0));
    if (dot(frame[2], column(data.points, 1)) < 0) frame[2] = times(-1, frame[2]); // y starts above the floor
    const see = camera(frame, state.turn, state.tilt);
    const [across, up] = see(times(0.5 * size * (mean(y) < 0 ? -1 : 1), frame[0])).map(
      (middle) => ({
        label: "",
        domain: [middle - 0.66 * size, middle + 0.66 * size],
      }),
    );
    space.axes(across, up, { equal: true, bare: true });
    /**
     * A point of the column space.
     * @param {number} s
     * @param {number} t
     */
    const floor = (s, t) =>
      see(plus(times(s * size, frame[0]), times(atOneX(points) ? 0 : t * size, frame[1])));
    space.shape(
      [floor(-1.2, -0.5), floor(1.2, -0.5), floor(1.2, 0.5), floor(-1.2, 0.5)],
      "blue plain",
    );
    space.lines(
      spaced(-1.2, 1.2, 13).map((s) => [floor(s, -0.5), floor(s, 0.5)]),
      "blue thin faint",
    );
    space.lines(
      spaced(-0.5, 0.5, 6).map((t) => [floor(-1.2, t), floor(1.2, t)]),
      "blue thin faint",
    );

    /** @type {[number[], string, string, [number, number]][]} */
    const arrows = [
      [ONES, "ones", "purple", [-30, 17]],
      [x, "x", "purple", [5, 9]],
      [y, "y", "ink", [-4, -9]],
    ];
    const showsProjection = layers.has("projection");
    if (showsProjection) arrows.splice(2, 0, [projection, "projection", "green", [-12, 18]]);
    for (const [v, name, colour, offset] of arrows) {
      space.arrow(see(ORIGIN), see(v), colour);
      space.text(see(v), name, colour, offset);
    }
    if (showsProjection) space.line([see(projection), see(y)], "green dashed thin");
    if (showsProjection && Math.hypot(...leftover) > 0.06 * size) {
      const [rise, back] = [
        times(0.06 * size, unit(leftover)),
        times(-0.06 * size, unit(projection)),
      ];
      space.line(
        [back, plus(back, rise), rise].map((v) => see(plus(projection, v))),
        "green thin",
      );
    }
    space.line([see(yours), see(y)], "orange");
    space.dots([see(yours)], "blue large");
    if (!arrived) space.text(see(yours), "your Xw", "blue end", [-8, 20]);

    const [length, shortest] = [Math.hypot(...r), Math.hypot(...leftover)];
    figure.say(...verdict(points, state.fold, length, shortest, arrived));
    best.forEach((w, k) =>
      figure.number(`w${k}`, `best w${"₀₁"[k]}`, atOneX(points) ? null : w, "weights"),
    );
    figure.number("length", "your ‖r‖", length);
    figure.number("shortest", "shortest ‖r‖", shortest);
    figure.number("onesDot", "ones · r", arrived ? 0 : netDot(ONES, r), "dot-products");
    figure.number("xDot", "x · r", arrived ? 0 : netDot(x, r), "dot-products");
  });
}
