import { format, penaltyContact, slider, weightAxes, zeroLines } from "../kit/index.js";
import { lasso, ridge, zeroRegions, zeroShare } from "../maths/shrinkage.js";
import { plus, solve, spaced, times } from "../maths/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state } = figure;
  const { reach } = data;
  const strongest = (4 * reach) / 3;

  slider(figure, "lam", "Penalty λ", { domain: [0, strongest], step: strongest / 80 });
  slider(figure, "correlation", "Correlation", { domain: [-0.8, 0.8], step: 0.05 });
  const diamond = figure.panel("Lasso", "The lasso's diamond, touching a contour of RSS.", {
    height: 330,
    key: { "gives an exact zero": "gold shape", "same ‖w‖₁": "green", fit: "blue dots" },
  });
  const circle = figure.panel("Ridge", "Ridge's circle, touching a contour of RSS.", {
    height: 330,
    key: { "gives an exact zero": "gold", "same ‖w‖₂": "green", fit: "blue dots" },
  });
  const growth = figure.panel(
    "Positions that give a zero",
    "The share of least-squares positions that give an exact zero, against λ.",
    {
      height: 130,
      span: "wide",
    },
  );

  figure.onDraw(() => {
    const { best, lam, correlation } = state;
    const G = [
      [1, correlation],
      [correlation, 1],
    ];
    const fits = [lasso(G, best, lam), ridge(G, best, lam)];
    /** @param {number} penalty */
    const share = (penalty) => 100 * zeroShare(G, penalty, reach);

    for (const panel of [diamond, circle]) {
      weightAxes(panel, [0, 0], reach, ["w₁", "w₂"]);
      zeroLines(panel);
    }
    const { middle, arms } = zeroRegions(G, lam, 9 * reach);
    for (const arm of arms) diamond.shape(arm, "gold");
    diamond.shape(middle, "gold strong");
    // Ridge lands on an axis only from the line that (I + λG⁻¹) carries that axis to.
    const lines = [
      [1, 0],
      [0, 1],
    ].map((axis) => plus(axis, times(lam, solve(G, axis))));
    circle.lines(
      lines.map((along) => [-9, 9].map((t) => times((t * reach) / Math.hypot(...along), along))),
      "gold",
    );
    [diamond, circle].forEach((panel, k) => {
      panel.line([best, fits[k]], "grey dashed thin");
      penaltyContact(
        panel,
        { hessian: G, centre: best, minimum: 0 },
        fits[k],
        k ? "circle" : "diamond",
      );
      panel.handle({
        label: "Least-squares weights",
        at: best,
        style: "ink",
        move: (point) => figure.set({ best: point }),
      });
      if (!panel.holds(best)) panel.remark("least squares is out of the picture");
      else if (!(k && panel.compact)) panel.text(best, "least squares", "ink middle", [0, -16]);
    });

    growth.axes(
      { label: "penalty λ", domain: [0, strongest] },
      { label: `% within ±${format(reach)}`, domain: [-8, 108], ticks: [0, 50, 100] },
    );
    growth.line(
      spaced(0, strongest, 41).map((penalty) => [penalty, share(penalty)]),
      "gold",
    );
    growth.straight([0, 0], "grey");
    growth.dots([[lam, share(lam)]], "gold large");
    if (lam > strongest) growth.remark("λ is out of the picture");
    growth.text([strongest, share(strongest)], "lasso", "gold end", [-6, 18]);
    growth.text([strongest, 0], "ridge", "grey end", [-6, -6]);

    figure.say(...verdict(lam, fits[0]));
    ["lasso", "ridge"].forEach((name, k) =>
      fits[k].forEach((w, j) => figure.number(`${name}${j}`, `${name} w${"₁₂"[j]}`, w)),
    );
    figure.number("share", "give a zero, %", share(lam));
  });
}

/**
 * @param {number} lam
 * @param {number[]} w the lasso's weights
 * @returns {[string, string, string]}
 */
function verdict(lam, w) {
  const zeros = ["w₁", "w₂"].filter((_, k) => w[k] === 0);
  if (lam === 0)
    return [
      "No penalty.",
      "Both fits are least squares, and only the axes themselves give a zero.",
      "ink",
    ];
  if (zeros.length === 2)
    return [
      "Both weights are exactly 0.",
      "Neither feature pulls hard enough to overcome the lasso's kink. Ridge gives two zeros only from the origin itself.",
      "gold",
    ];
  if (zeros.length)
    return [
      `${zeros[0]} is exactly 0.`,
      "The contour touches the diamond at a corner, and does so from anywhere in this band. Ridge gives a zero only from a line with no width.",
      "gold",
    ];
  return [
    "No zeros for the lasso.",
    "The contour touches the diamond on a flat side. Drag into a shaded band, or raise λ until a band reaches you.",
    "blue",
  ];
}
