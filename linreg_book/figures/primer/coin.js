import { button, slider } from "../kit/index.js";
import { likeliest, relativeLikelihood, tossesOf } from "../maths/coin.js";
import { plus, spaced } from "../../web/vectors.js";

const CHANCES = spaced(0, 1, 401);
const LATEST = 16; // tosses that fit one line of a small phone

/**
 * The curve pʰᵉᵃᵈˢ(1 − p)ᵗᵃⁱˡˢ, scaled to a peak of 1.
 * @param {import("../kit/panel.js").Panel} panel
 * @param {number[]} counts of heads and tails, real or imaginary
 * @param {string} colour
 */
function hill(panel, counts, colour) {
  panel.axes(
    { label: "chance of heads", domain: [-0.05, 1.05], ticks: [0, 0.5, 1] },
    { label: "relative height", domain: [0, 1.3], ticks: [0, 1] },
  );
  const outline = CHANCES.map((chance) => [chance, relativeLikelihood(counts, chance)]);
  panel.shape([[0, 0], ...outline, [1, 0]], `${colour} plain`);
  panel.line(outline, colour);
  if (likeliest(counts) === null) panel.remark("flat: no peak", colour);
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state, limits } = figure;
  const most = limits.tosses.high;
  /** @param {number} more */
  function toss(more) {
    if (state.tosses < most) figure.set({ tosses: Math.min(most, state.tosses + more) });
    else
      figure.notice.tell(
        `The figure stops at ${most} tosses. Slide back for fewer.`,
        figure.buttons,
      );
  }

  slider(figure, "tosses", "Tosses", { domain: [0, most], step: 1 });
  slider(figure, "strength", "Prior strength", { domain: [0, limits.strength.high], step: 1 });
  slider(figure, "chance", "True chance", { domain: [0, 1], step: 0.05 });
  button(figure, "Toss", () => toss(1));
  button(figure, "Toss 10", () => toss(10));
  button(figure, "Fresh tosses", () =>
    figure.set({ seed: (state.seed + 1) % (limits.seed.high + 1), tosses: state.tosses || 1 }),
  );
  figure.grid.style.setProperty("--columns", "3");
  const record = figure.sheet("tosses", { phone: "wide" });
  const before = figure.panel("Prior", "How likely each chance of heads seems before any toss.", {
    height: 220,
    phone: "half",
    key: { belief: "purple shape" },
  });
  const evidence = figure.panel(
    "× Likelihood",
    "How well each chance of heads explains the tosses.",
    {
      height: 220,
      phone: "half",
      key: { MLE: "orange cross" },
    },
  );
  const after = figure.panel(
    "∝ Posterior",
    "How likely each chance of heads seems after the tosses.",
    {
      height: 220,
      phone: "wide",
      phoneHeight: 150,
      key: { MAP: "green dots", MLE: "orange cross", "true chance": "grey" },
    },
  );

  figure.onDraw(() => {
    const { tosses, strength, chance, seed } = state;
    const results = tossesOf(seed, tosses, chance);
    const heads = results.filter(Boolean).length;
    const seen = [heads, tosses - heads];
    const imagined = [strength, strength];
    const both = plus(seen, imagined);
    const [mle, map] = [seen, both].map(likeliest);

    if (!tosses) record.add("span", {}, "No tosses yet.");
    if (tosses > LATEST) record.add("span", {}, "…");
    for (const isHead of results.slice(-LATEST))
      record.add("b", { class: isHead ? "ll-blue" : "ll-grey" }, isHead ? "H" : "T");

    hill(before, imagined, "purple");
    hill(evidence, seen, "orange");
    hill(after, both, "green");
    after.vertical(chance, "grey dashed thin");
    if (mle !== null) for (const panel of [evidence, after]) panel.cross([mle, 1], "orange");
    if (map !== null) after.dots([[map, 1]], "green large");

    figure.say(...verdict(heads, tosses, strength));
    figure.number("heads", "heads", seen[0]);
    figure.number("tails", "tails", seen[1]);
    figure.number("mle", "MLE", mle);
    figure.number("map", "MAP", map);
  });
}

/**
 * Estimates are given as fractions, which are exact and show where they come from.
 * @param {number} heads
 * @param {number} tosses
 * @param {number} strength
 * @returns {[string, string, string]}
 */
function verdict(heads, tosses, strength) {
  const imagined = 2 * strength;
  const [mle, map] = [`${heads}/${tosses}`, `${heads + strength}/${tosses + imagined}`];
  const oneSided = heads === 0 || heads === tosses;
  if (!tosses && !strength)
    return [
      "Nothing to go on.",
      "With no tosses and a flat prior, every chance of heads is as good as any other. There is no MLE and no MAP.",
      "ink",
    ];
  if (!tosses)
    return [
      "Only the prior.",
      `With no tosses the likelihood is flat, so there is no MLE. The posterior is the prior, and the MAP is ${map}.`,
      "purple",
    ];
  if (!strength) {
    const warning = oneSided ? " Both say that the other side will never come up." : "";
    return [
      "A flat prior.",
      `The posterior has the shape of the likelihood, so the MLE and the MAP are both ${mle}.${warning}`,
      "orange",
    ];
  }
  if (heads === tosses)
    return [
      "All heads.",
      `The MLE is ${mle}, which says that tails never come up. The prior's imaginary tosses bring the MAP down to ${map}.`,
      "orange",
    ];
  if (heads === 0)
    return [
      "All tails.",
      `The MLE is ${mle}, which says that heads never come up. The prior's imaginary tosses bring the MAP up to ${map}.`,
      "orange",
    ];
  if (2 * heads === tosses)
    return [
      "The tosses and the prior agree.",
      `The MLE is ${mle} and the MAP is ${map}: both are one half. The posterior is narrower than either of the other curves.`,
      "green",
    ];
  const tally = `There are ${tosses} real tosses and ${imagined} imaginary ones.`;
  if (tosses < imagined)
    return [
      "The prior outweighs the tosses.",
      `${tally} The MAP, ${map}, is nearer to one half than to the MLE, ${mle}.`,
      "purple",
    ];
  if (tosses === imagined)
    return [
      "Evenly matched.",
      `${tally} The MAP, ${map}, is midway between one half and the MLE, ${mle}.`,
      "green",
    ];
  return [
    "The tosses outweigh the prior.",
    `${tally} The MAP, ${map}, is nearer to the MLE, ${mle}, than to one half.`,
    "green",
  ];
}
