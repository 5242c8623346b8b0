import { choice, slider } from "../kit/index.js";

/**
 * A switch between the figure's runs, and a slider for the λ of each run that has one.
 * @param {import("../kit/figure.js").Figure} figure
 * @param {string} key the setting that names the chosen run
 * @param {string} label
 * @returns {string[]} the runs that have a λ
 */
export function estimatorControls(figure, key, label) {
  const { runs } = figure.data;
  const names = Object.keys(runs);
  choice(figure, key, label, Object.fromEntries(names.map((name) => [name, runs[name].caption])));
  const penalised = names.filter((name) => runs[name].lams.length);
  for (const name of penalised) {
    slider(figure, `${name}_lam`, "λ", {
      values: runs[name].lams,
      span: "wide",
      when: () => figure.state[key] === name,
    });
  }
  return penalised;
}
