import {
  contours,
  eigenAxes,
  format,
  padded,
  penaltyContact,
  percent,
  slider,
  weightAxes,
} from "../kit/index.js";
import { eigen } from "../maths/quadratic.js";
import { ridge } from "../maths/shrinkage.js";
import { spaced, times } from "../maths/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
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
      { at: shallow.h, label: "shallow halved", style: "purple before" },
      { at: steep.h, label: "steep halved", style: "orange" },
    ],
  });
  const plane = figure.panel(
    "RSS meets the penalty",
    "The contours of RSS, and the circle of the penalty that touches one at ridge's weights.",
    {
      height: 330,
      span: "tall",
      phoneHeight: 230,
      key: { "least squares": "ink cross", ridge: "blue dots", "same ‖w‖": "green" },
    },
  );
  const bars = figure.panel(
    "The shares kept",
    "Two bars: the share of the steep direction, and of the shallow one, that ridge keeps.",
    { height: 110 },
  );
  const weights = figure.panel("The weights", "Each of the two weights against λ.", {
    height: 190,
    key: { [`w₁: ${names[0]}`]: "blue", [`w₂: ${names[1]}`]: "gold" },
  });

  figure.onDraw(() => {
    const w = ridge(gram, best, state.lam);
    const kept = [steep, shallow].map(({ h }) => h / (h + state.lam));

    weightAxes(plane, times(0.4, best), 0.95 * (Math.hypot(...best) || 1), ["w₁", "w₂"]);
    contours(plane, quadratic);
    eigenAxes(plane, quadratic);
    plane.still("path", () => plane.line([best, ...path, [0, 0]], "blue thin"));
    penaltyContact(plane, quadratic, w, "circle");
    plane.cross(best, "ink");
    plane.dots([[0, 0]], "ink small");

    bars.axes(
      { label: "e / (e + λ)", domain: [0, 1] },
      { label: "", domain: [1.6, -0.6], ticks: [] },
      { left: 62 },
    );
    ["steep", "shallow"].forEach((name, k) => {
      bars.rowName(k, name);
      bars.box([0, k - 0.32], [kept[k], k + 0.32], `${k ? "purple" : "orange"} solid`);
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

    figure.say(...verdict(state.lam, kept));
    w.forEach((value, k) => figure.number(`w${k}`, `w${"₁₂"[k]}`, value));
    figure.number("steep", `steep, e = ${format(steep.h, 3)}`, kept[0]);
    figure.number("shallow", `shallow, e = ${format(shallow.h, 3)}`, kept[1]);
    figure.number("freedom", "degrees of freedom", kept[0] + kept[1]);
  });
}

/**
 * @param {number} lam
 * @param {number[]} kept the shares of the steep direction and the shallow one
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
      `λ outweighs both eigenvalues, so even the steep direction keeps only ${percent(steep)}. The shares approach zero, but never reach it.`,
      "orange",
    ];
  if (steep - shallow < 0.02)
    return [
      "Shrinking evenly.",
      `The bowl is round, or nearly so. Ridge keeps about ${percent(steep)} of every direction.`,
      "blue",
    ];
  return [
    "Shrinking where it is cheap.",
    `Ridge keeps ${percent(steep)} of the steep direction, where the data are sure, and ${percent(shallow)} of the shallow one, where moving adds little to RSS.`,
    "blue",
  ];
}
