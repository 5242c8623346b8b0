import { format, penaltyContact, slider, weightAxes, zeroLines } from "../kit/index.js";
import { lasso, ridge, zeroRegions, zeroShare } from "../maths/shrinkage.js";
import { plus, solve, spaced, times } from "../../web/vectors.js";

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  const { reach } = data;
  const strongest = (4 * reach) / 3;

  slider(figure, "lam", "Penalty λ", { domain: [0, strongest], step: strongest / 80 });
  slider(figure, "correlation", "Correlation", { domain: [-0.8, 0.8], step: 0.05 });
  const diamond = figure.panel("Lasso", "The lasso's diamond, touching a contour of RSS.", {
    height: 330,
    layer: "diamond",
    key: { "gives an exact zero": ["gold shape", "zeros"], "same ‖w‖₁": "green", fit: "blue dots" },
  });
  const circle = figure.panel("Ridge", "Ridge's circle, touching a contour of RSS.", {
    height: 330,
    layer: "circle",
    key: { "gives an exact zero": ["gold", "zeros"], "same ‖w‖₂": "green", fit: "blue dots" },
  });
  const growth = figure.panel(
    "Positions that give a zero",
    "The fraction of least-squares positions that give an exact zero, against λ.",
    {
      height: 130,
      span: "wide",
      layer: "growth",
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
    if (layers.has("zeros")) {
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
    }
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
      fits[k].forEach((w, j) =>
        figure.number(`${name}${j}`, `${name} w${"₁₂"[j]}`, w, k ? "circle" : "diamond"),
      ),
    );
    figure.number("share", "give a zero, %", share(lam), "growth");
  });
}

/**
 * @param {number} lam
 * @param {number[]} w the lasso's weights
 * @returns {[string, string, string]}
 */
function verdict(lam, w) {
  const zeros = ["w₁", "w₂"].filter((_, k) => w[k] === 0);
  if (lam === 0) return ["No penalty.", "With λ = 0, the fit is least squares.", "ink"];
  if (zeros.length === 2)
    return [
      "Both weights are exactly 0.",
      "The diamond has shrunk to a point. Neither feature lowers RSS by enough to pay for its penalty.",
      "gold",
    ];
  if (zeros.length)
    return [
      `${zeros[0]} is exactly 0.`,
      "The contour touches the diamond at a corner, which lies on an axis. The lasso has dropped one feature.",
      "gold",
    ];
  return [
    "No zeros for the lasso.",
    "The contour touches the diamond on a flat side. Raise λ, or drag the least-squares solution towards an axis.",
    "blue",
  ];
}
