import { format, weightAxes, zeroLines } from "../kit/index.js";
import { netDot } from "../maths/round_off.js";
import { plus } from "../../web/vectors.js";

const ORIGIN = [0, 0];

/** @param {number[]} vector */
const written = (vector) => `(${vector.map((entry) => format(entry)).join(", ")})`;

/**
 * @param {number} product the dot product
 * @param {number | null} angle in degrees, or null if either vector is zero
 * @returns {[string, string, string]}
 */
function verdict(product, angle) {
  if (angle === null)
    return ["A zero vector.", "The dot product is 0, and there is no angle to measure.", "ink"];
  if (product === 0) return ["Orthogonal.", "The dot product is 0, so the angle is 90°.", "green"];
  if (product > 0)
    return ["An acute angle.", "The dot product is positive, so the angle is under 90°.", "blue"];
  return ["An obtuse angle.", "The dot product is negative, so the angle is over 90°.", "orange"];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state, layers } = figure;
  const plane = figure.panel("Two vectors", "The vectors u and v as arrows, and their sum.", {
    height: 330,
    span: "wide",
    phoneHeight: 250,
    layer: "plane",
    key: { u: "blue", v: "orange", "u + v": ["green", "sum"] },
  });

  figure.onDraw(() => {
    const { u, v } = state;
    const sum = plus(u, v);
    weightAxes(plane, [1, 1], 4.5, ["first entry", "second entry"]);
    zeroLines(plane);
    if (layers.has("sum")) {
      plane.line([u, sum], "orange dashed thin");
      plane.arrow(ORIGIN, sum, "green");
      if (plane.holds(sum)) plane.text(sum, "u + v", "green");
    }
    for (const [name, colour] of Object.entries({ u: "blue", v: "orange" })) {
      const at = state[name];
      plane.arrow(ORIGIN, at, colour);
      plane.handle({
        label: `The vector ${name}`,
        at,
        style: colour,
        snap: 0.5,
        move: (point) => figure.set({ [name]: point }),
      });
      if (plane.holds(at)) plane.text(at, name, colour, [12, -12]);
    }
    if (!plane.holds(u) || !plane.holds(v)) plane.remark("a vector ends outside the picture");

    const lengths = [Math.hypot(...u), Math.hypot(...v)];
    const product = netDot(u, v);
    const across = Math.abs(netDot(u, [v[1], -v[0]]));
    const angle = lengths.includes(0) ? null : (180 / Math.PI) * Math.atan2(across, product);
    if (layers.has("dot-product")) figure.say(...verdict(product, angle));
    else if (layers.has("sum"))
      figure.say("Entry by entry.", `${written(u)} + ${written(v)} = ${written(sum)}.`, "green");
    else figure.say("Two numbers each.", `u = ${written(u)} and v = ${written(v)}.`, "blue");
    figure.number("u", "length of u", lengths[0], "lengths");
    figure.number("v", "length of v", lengths[1], "lengths");
    figure.number("product", "dot product", product, "dot-product");
    figure.number("angle", "angle, °", angle, "dot-product");
  });
}
