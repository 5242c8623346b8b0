import { button, format, slider, update } from "../kit/index.js";
import { column, dot, mean, minus, times } from "../../web/vectors.js";

const COLOURS = { Cₚ: "gold", AIC: "purple", BIC: "green" };

/** A subset is a number, with one bit for each feature. @param {number} subset */
const sizeOf = (subset) => subset.toString(2).replaceAll("0", "").length;

/**
 * Compute RSS for every subset. A sweep of the Gram matrix on one column adds it to the fit.
 * @param {number[][]} table with the target last
 */
function everyRss(table) {
  const columns = table[0].map((_, j) => column(table, j));
  const centred = columns.map((values) => minus(values, Array(table.length).fill(mean(values))));
  const last = columns.length - 1;
  /** @type {number[]} */
  const rss = [];
  /** @param {number[][]} products @param {number} subset @param {number} first */
  function extend(products, subset, first) {
    rss[subset] = products[last][last];
    for (let j = first; j < last; j++) {
      const rest = products.map((row) => minus(row, times(row[j] / products[j][j], products[j])));
      extend(rest, subset + 2 ** j, j + 1);
    }
  }
  extend(
    centred.map((a) => centred.map((b) => dot(a, b))),
    0,
    0,
  );
  return rss;
}

/** Score every subset, and find each criterion's choice and the best of each size. @param {number[][]} table */
function survey(table) {
  const [n, rss] = [table.length, everyRss(table)];
  const most = table[0].length;
  const noise = rss[rss.length - 1] / (n - most);
  /** @type {Record<string, (sum: number, k: number) => number>} */
  const criteria = {
    Cₚ: (sum, k) => sum / noise + 2 * k - n,
    AIC: (sum, k) => n * Math.log(sum / n) + 2 * k,
    BIC: (sum, k) => n * Math.log(sum / n) + k * Math.log(n),
  };
  const sizes = rss.map((_, subset) => sizeOf(subset));
  const rankings = Object.entries(criteria).map(([name, criterion]) => {
    const scores = rss.map((sum, subset) => criterion(sum, sizes[subset] + 1));
    const least = Math.min(...scores);
    return { name, above: scores.map((score) => score - least), choice: scores.indexOf(least) };
  });
  const bestOfSize = Array.from({ length: most }, (_, size) =>
    rss.indexOf(Math.min(...rss.filter((_, subset) => sizes[subset] === size))),
  );
  return { n, dots: rss.map((sum, subset) => [sizes[subset], sum / rss[0]]), rankings, bestOfSize };
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, limits } = figure;
  let found = survey(data.table.slice(0, state.rows));

  slider(figure, "rows", "Patients n", { domain: [limits.rows.low, limits.rows.high], step: 1 });
  data.names.forEach((/** @type {string} */ name, /** @type {number} */ j) => {
    const toggle = button(figure, name, () => figure.set({ chosen: state.chosen ^ (2 ** j) }));
    figure.onDraw(() => update(toggle, { "aria-pressed": String((state.chosen & (2 ** j)) > 0) }));
  });
  const cloud = figure.panel(
    "Every subset",
    "A dot for each subset of the features: its share of RSS left, against its size.",
    { phoneHeight: 190, key: { yours: "blue dots", "best of each size": "ink" } },
  );
  const scores = figure.panel(
    "The criteria",
    "Each criterion for the best subset of each size, above its own lowest value.",
    { phoneHeight: 120, key: COLOURS },
  );

  figure.onDraw(() => {
    if (found.n !== state.rows) found = survey(data.table.slice(0, state.rows));
    const { dots, rankings, bestOfSize } = found;
    const across = { label: "features used", domain: [-0.5, 10.5], ticks: [0, 2, 4, 6, 8, 10] };
    const floor = dots[dots.length - 1][1];

    cloud.axes(across, { label: "RSS / TSS", domain: [floor - 0.2 * (1 - floor), 1.04] });
    cloud.still(found.n, () => {
      cloud.dots(dots, "grey small faint");
      cloud.line(
        bestOfSize.map((subset) => dots[subset]),
        "ink thin",
      );
    });
    scores.axes(across, { label: "above best", domain: [-2, 30] });
    for (const { name, above, choice } of rankings) {
      const colour = COLOURS[/** @type {keyof COLOURS} */ (name)];
      scores.line(
        bestOfSize.map((subset, size) => [size, above[subset]]),
        `${colour} ${name === "Cₚ" ? "thick faint" : "thin"}`, // it runs under AIC
      );
      scores.dots([[dots[choice][0], 0]], colour);
      cloud.dots([dots[choice]], `${colour} large`);
    }
    /** @param {number} subset */
    const choosers = (subset) =>
      rankings.flatMap(({ name, choice }) => (choice === subset ? [name] : []));
    for (const choice of new Set(rankings.map((ranking) => ranking.choice)))
      cloud.text(
        dots[choice],
        choosers(choice).join(", "),
        choosers(choice)[0] === "BIC" ? "ink end" : "ink",
        [0, 19],
      );
    const [size, left] = dots[state.chosen];
    cloud.dots([[size, left]], "blue ring faint");
    cloud.dots([[size, left]], "blue");

    const best = bestOfSize[size];
    figure.say(...verdict(choosers(state.chosen), best === state.chosen, dots[best][1]));
    figure.number("left", "RSS / TSS", left);
    rankings.forEach(({ name, above }, k) =>
      figure.number(`above${k}`, `${name} above best`, above[state.chosen]),
    );
  });
}

/**
 * @param {string[]} choosers the criteria that choose the reader's subset
 * @param {boolean} isBestOfSize
 * @param {number} least the share of RSS that the best subset of this size leaves
 * @returns {[string, string, string]}
 */
function verdict(choosers, isBestOfSize, least) {
  if (choosers.length)
    return ["Chosen.", `No subset has a lower ${choosers.join(" or ")} than yours.`, "green"];
  if (isBestOfSize)
    return ["The best of its size.", "But every criterion prefers another size.", "blue"];
  return [
    "Not the best of its size.",
    `Another subset of this size leaves only ${format(least, 3)} of TSS.`,
    "orange",
  ];
}
