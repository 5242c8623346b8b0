import {
  contours,
  eigenAxes,
  format,
  padded,
  penaltyContact,
  percent,
  slider,
  weightAxes,
  zeroLines,
} from "../kit/index.js";
import { eigen } from "../maths/quadratic.js";
import { ridge } from "../maths/shrinkage.js";
import { dot, plus, spaced, times } from "../../web/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  const { gram, best, names } = data;
  const quadratic = { hessian: gram, centre: best, minimum: 0 };
  const { steep, shallow } = eigen(gram);
  const range = [Math.floor(Math.log10(shallow.h / 30)), Math.ceil(Math.log10(steep.h * 20))];
  const lams = spaced(range[0], range[1], 100).map((power) => 10 ** power);
  const path = lams.map((lam) => ridge(gram, best, lam));
  const domain = range.map((power) => 10 ** power);

  slider(figure, "lam", "Penalty λ", {
    domain,
    log: true,
    span: "wide",
    marks: [
      { at: shallow.h, label: "shallow halved", style: "purple before", layer: "factors" },
      { at: steep.h, label: "steep halved", style: "orange", layer: "factors" },
    ],
  });
  const plane = figure.panel(
    "RSS meets the penalty",
    "The contours of RSS, and the circle of the penalty that touches one at ridge's weights.",
    {
      height: 330,
      span: "tall",
      phoneHeight: 230,
      layer: "plane",
      key: { "least squares": "ink cross", ridge: "blue dots", "same ‖w‖": ["green", "circle"] },
    },
  );
  const rotated = figure.panel(
    "Rotated by Qᵀ",
    "The same contours, rotated so that the steep axis runs across and the shallow one runs up.",
    { height: 190, phone: "half", layer: "rotate" },
  );
  const weights = figure.panel("The weights", "Each of the two weights against λ.", {
    height: 170,
    phone: "half",
    layer: "weights",
    key: { [`w₁: ${names[0]}`]: "blue", [`w₂: ${names[1]}`]: "gold" },
  });
  const bars = figure.panel(
    "Shrinkage factors",
    "Two bars: the fraction of the steep direction, and of the shallow one, that ridge keeps.",
    { height: 95, phone: "wide", phoneHeight: 84, layer: "factors" },
  );
  const length = Math.hypot(...best);
  const parts = [steep, shallow].map(({ q }) => dot(q, best));
  const upright = {
    hessian: [
      [steep.h, 0],
      [0, shallow.h],
    ],
    centre: parts,
    minimum: 0,
  };

  figure.onDraw(() => {
    const w = ridge(gram, best, state.lam);
    const kept = [steep, shallow].map(({ h }) => h / (h + state.lam));

    weightAxes(plane, times(0.4, best), 0.95 * (length || 1), ["w₁", "w₂"]);
    contours(plane, quadratic);
    if (layers.has("axes")) eigenAxes(plane, quadratic);
    if (layers.has("path"))
      plane.still("path", () => plane.line([best, ...path, [0, 0]], "blue thin"));
    if (layers.has("rotate-back")) {
      const halfway = plus(best, times((kept[1] - 1) * parts[1], shallow.q));
      drawShrinkage(plane, best, halfway, w);
    }
    if (layers.has("circle")) penaltyContact(plane, quadratic, w, "circle");
    else plane.dots([w], "blue large");
    plane.cross(best, "ink");
    plane.dots([[0, 0]], "ink small");
    plane.text([0, 0], "zero", "ink end", [-7, -7]);

    weightAxes(rotated, times(0.5, parts), 0.6 * (length || 1), ["steep part", "shallow part"]);
    contours(rotated, upright, 6);
    eigenAxes(rotated, upright);
    zeroLines(rotated);
    rotated.cross(parts, "ink");
    if (layers.has("scale")) {
      const scaled = parts.map((part, k) => kept[k] * part);
      drawShrinkage(rotated, parts, [parts[0], scaled[1]], scaled);
      rotated.dots([scaled], "blue large");
    }

    bars.axes(
      { label: "e / (e + λ)", domain: [0, 1] },
      { label: "", domain: [1.6, -0.6], ticks: [] },
      { left: 62 },
    );
    const thickness = Math.min(0.32, 45 / bars.height); // a tall panel must not make them slabs
    ["steep", "shallow"].forEach((name, k) => {
      bars.rowName(k, name);
      bars.box([0, k - thickness], [kept[k], k + thickness], `${k ? "purple" : "orange"} solid`);
    });

    weights.axes(
      { label: "penalty λ", domain, log: true },
      { label: "weight", domain: padded([0, ...path.flat()]) },
      { left: weights.compact ? 0 : 62 },
    );
    weights.straight([0, 0], "grey thin");
    weights.vertical(state.lam, "grey dashed thin");
    if (!weights.holds([state.lam, 0])) weights.remark("λ is out of the picture");
    ["blue", "gold"].forEach((colour, k) => {
      weights.still(colour, () =>
        weights.line(
          path.map((point, at) => [lams[at], point[k]]),
          colour,
        ),
      );
      weights.dots([[state.lam, w[k]]], `${colour} large`);
    });

    // The directions mean nothing to a reader who has not yet met the axes.
    if (layers.has("axes") || !state.lam || !length) figure.say(...verdict(state.lam, kept));
    else
      figure.say(
        "Pulled towards zero.",
        `The ridge estimate is ${percent(Math.hypot(...w) / length)} as far from zero as least squares is.`,
        "blue",
      );
    w.forEach((value, k) => figure.number(`w${k}`, `w${"₁₂"[k]}`, value));
    figure.number("steep", `steep, e = ${format(steep.h, 3)}`, kept[0], "factors");
    figure.number("shallow", `shallow, e = ${format(shallow.h, 3)}`, kept[1], "factors");
    figure.number("freedom", "degrees of freedom", kept[0] + kept[1], "freedom");
  });
}

/**
 * Draw the move from least squares to ridge: along the shallow axis, and then along the steep one.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[]} from
 * @param {number[]} halfway
 * @param {number[]} to
 */
function drawShrinkage(panel, from, halfway, to) {
  panel.arrow(from, halfway, "purple");
  panel.arrow(halfway, to, "orange");
}

/**
 * @param {number} lam
 * @param {number[]} kept the shrinkage factors of the steep direction and the shallow one
 * @returns {[string, string, string]}
 */
function verdict(lam, [steep, shallow]) {
  if (lam === 0) return ["No penalty.", "With λ = 0, ridge is least squares.", "ink"];
  if (shallow > 0.9)
    return [
      "Barely touched.",
      `λ is small beside both eigenvalues, so even the shallow direction keeps ${percent(shallow)}. Ridge is almost least squares.`,
      "ink",
    ];
  if (steep < 0.3)
    return [
      "Everything shrinks.",
      `λ outweighs both eigenvalues, so even the steep direction keeps only ${percent(steep)}. The factors approach zero, but never reach it.`,
      "orange",
    ];
  if (steep - shallow < 0.02)
    return [
      "Shrinking evenly.",
      `The contours are circles, or nearly so. Ridge keeps about ${percent(steep)} of every direction.`,
      "blue",
    ];
  return [
    "Shrinking where it is cheap.",
    `Ridge keeps ${percent(steep)} of the steep direction, where the data are sure, and ${percent(shallow)} of the shallow one, where moving adds little to RSS.`,
    "blue",
  ];
}
