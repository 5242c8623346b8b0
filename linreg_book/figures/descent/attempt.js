import { contours, padded, player, trail, upTo, zeroLines } from "../kit/index.js";
import { valueAt } from "../maths/quadratic.js";
import { column, minus, plus, spaced, times } from "../../web/vectors.js";

/**
 * Trace the contours of a convex cost, outermost first, by bisection along rays from its minimum.
 * @param {(w: number[]) => number} cost
 * @param {number[]} minimum
 * @param {number} rim the cost on the outermost
 * @param {number} far a distance beyond all of them
 */
function convexContours(cost, minimum, rim, far) {
  const floor = cost(minimum);
  return spaced(1, 0.06, 10).map((share) =>
    spaced(0, 2 * Math.PI, 241).map((angle) => {
      /** @param {number} distance */
      const at = (distance) => plus(minimum, times(distance, [Math.cos(angle), Math.sin(angle)]));
      let inside = 0;
      for (let leap = far / 2; leap > far / 1e4; leap /= 2)
        if (cost(at(inside + leap)) < floor + (rim - floor) * share ** 2) inside += leap;
      return at(inside);
    }),
  );
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { quadratic, lam, minimum, names, verdict } = figure.data;
  /** @type {{own: number[][], other: number[][]}} */
  const { own, other } = figure.data;
  /** @param {number[]} w */
  const cost = (w) => valueAt(quadratic, w) + lam * (Math.abs(w[0]) + Math.abs(w[1]));
  /** @param {number[]} w */
  const distance = (w) => Math.hypot(...minus(w, minimum));

  // The view follows a stray path only so far, or the other would shrink to a dot.
  const reach = distance(other[0]);
  const seen = [minimum, ...other, ...own.filter((w) => distance(w) < 1.8 * reach)];
  const labels = lam ? ["w₁", "w₂"] : ["intercept w₀", "slope w₁"];
  const [x, y] = labels.map((label, k) => ({ label, domain: padded(column(seen, k), 0.18) }));
  const rings = lam ? convexContours(cost, minimum, 4 * cost(other[0]), 10 * reach) : [];

  const plane = figure.panel(
    lam ? "Contours of the cost RSS + λ‖w‖₁" : "Contours of the cost J",
    "The path that your function takes, beside the one it is compared with.",
    {
      height: 300,
      span: "wide",
      key: { [names[0]]: "orange", [names[1]]: "blue", minimum: "green cross" },
    },
  );
  const time = player(figure, other.length - 1, { seconds: 4, autoplay: true });

  figure.onDraw(() => {
    plane.axes(x, y, { equal: true });
    if (lam) {
      for (const ring of rings) plane.shape(ring, "contour");
      zeroLines(plane);
    } else contours(plane, quadratic);

    // The right path is broad, so that it still shows under a path that agrees with it.
    const compared = upTo(other, time());
    plane.line(compared, "blue thick");
    plane.dots(compared, "blue");
    // A diverged path is cut off, since its later steps would only scribble across the picture.
    const gone = own.findLastIndex((w) => plane.holds(w)) + 1;
    const taken = upTo(own, time());
    trail(plane, taken.slice(0, gone + 1), "orange");
    if (gone < own.length && time() >= gone) plane.remark(`out of the picture at step ${gone}`);
    plane.cross(minimum, "green");
    plane.text(other[0], "start", "ink end", [-9, -9]);

    const step = Math.floor(time());
    figure.say(verdict[0], verdict[1], verdict[2]);
    figure.number("own", `cost: ${names[0]}`, step < own.length ? cost(own[step]) : null);
    figure.number("other", `cost: ${names[1]}`, cost(other[step]));
    figure.number("lowest", "lowest possible", cost(minimum));
  });
}
