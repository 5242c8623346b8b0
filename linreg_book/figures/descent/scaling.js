import { contours, format, player, slider, trail, upTo } from "../kit/index.js";
import { descend, eigen } from "../maths/quadratic.js";
import { dot, mean } from "../../web/vectors.js";

const START = [-0.85, 0.45];
const FINISH = 0.01; // the fraction of the error that is left at the finishing line

/** @param {number[]} x */
function minmax(x) {
  const [low, high] = [Math.min(...x), Math.max(...x)];
  return x.map((value) => (value - low) / (high - low));
}

/** @param {number[]} x */
function zscore(x) {
  const middle = mean(x);
  const spread = Math.sqrt(mean(x.map((value) => (value - middle) ** 2)));
  return x.map((value) => (value - middle) / spread);
}

const RACERS = [
  { name: "raw", title: "Raw", colour: "orange", scaled: (/** @type {number[]} */ x) => x },
  { name: "minmax", title: "Min-max", colour: "purple", scaled: minmax },
  { name: "zscore", title: "Z-score", colour: "blue", scaled: zscore },
];

/**
 * Run gradient descent at the best rate on two features.
 * @param {number[][]} features
 * @param {number} steps
 */
function race(features, steps) {
  const hessian = features.map((a) => features.map((b) => dot(a, b) / a.length));
  const quadratic = { hessian, centre: [0, 0], minimum: 0 };
  const { steep, shallow } = eigen(hessian);
  const kappa = steep.h / shallow.h;
  const factor = Math.max(1e-9, (kappa - 1) / (kappa + 1));
  const path = descend(quadratic, START, 2 / (steep.h + shallow.h), steps);
  // Round-off must not add a step to a run that ends exactly at the tolerance.
  const needed = Math.ceil(Math.log(FINISH) / Math.log(factor) - 1e-9);
  return { quadratic, path, kappa, needed };
}

/** @param {number} count */
const inSteps = (count) => (count === 1 ? "1 step" : `${format(count)} steps`);

/**
 * @param {number[]} needed each racer's steps
 * @param {number} correlation
 * @returns {[string, string, string]}
 */
function verdict(needed, correlation) {
  const [raw, minmax, zscore] = needed;
  const [rawSteps, minmaxSteps, zscoreSteps] = needed.map(inSteps);
  if (minmax <= zscore && minmax < raw) {
    return [
      "Min-max does well here.",
      `It needs ${minmaxSteps}. Z-scores need ${zscoreSteps}, and the raw features ${rawSteps}.`,
      "purple",
    ];
  }
  if (correlation >= 0.5) {
    return [
      "Correlation survives scaling.",
      `It stretches the contours along a diagonal, and scaling works only along the axes. Even z-scores need ${zscoreSteps}.`,
      "orange",
    ];
  }
  if (raw <= zscore) {
    return [
      "Nothing to mend.",
      `The raw features finish in ${rawSteps}, so scaling gains nothing here.`,
      "green",
    ];
  }
  return [
    "Z-scores win.",
    `They need ${zscoreSteps}, the raw features ${rawSteps}, and min-max ${minmaxSteps}. Min-max evens out the ranges, but does not centre them.`,
    "blue",
  ];
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { data, state, layers } = figure;
  slider(figure, "scale", "Scale of x₂", { domain: [1, 30], log: true });
  slider(figure, "offset", "Offset from zero", { domain: [0, 5], step: 0.1 });
  slider(figure, "correlation", "Correlation", { domain: [0, 0.95], step: 0.05 });
  figure.grid.style.setProperty("--columns", "3");
  const planes = RACERS.map(({ name, title }) =>
    figure.panel(title, `The path of descent across the contours of the cost: ${title}.`, {
      height: 215,
      phone: "third",
      layer: name,
    }),
  );
  const key = Object.fromEntries(RACERS.map(({ title, colour }) => [title, colour]));
  const track = figure.panel(
    "The race, each at its own best rate",
    "How the cost falls, step by step, under each scaling.",
    {
      height: 160,
      span: "wide",
      phone: "wide",
      phoneHeight: 150,
      layer: "race",
      key: { ...key, minimum: "green cross" },
    },
  );
  const time = player(figure, data.steps);

  figure.onDraw(() => {
    /** @type {number[][]} */
    const [u, v] = data.cloud;
    const { scale, offset, correlation } = state;
    const features = [
      u.map((value) => value + offset),
      u.map(
        (value, k) =>
          scale * (correlation * value + Math.sqrt(1 - correlation ** 2) * v[k] + offset),
      ),
    ];
    track.axes(
      { label: "step", domain: [0, data.steps] },
      { label: "error left", domain: [0.004, 1.4], log: true },
    );
    track.straight([FINISH, 0], "green dashed thin");
    track.text([data.steps, FINISH], "finish: 1% left", "green end", [-6, -5]);

    const needed = RACERS.map(({ name, title, colour, scaled }, k) => {
      const result = race(features.map(scaled), data.steps);
      const [x, y] = ["error in w₁", "error in w₂"].map((label) => ({
        label,
        domain: [-1.15, 1.15],
      }));
      planes[k].axes(x, y, { equal: true, bare: planes[k].width < 150 });
      contours(planes[k], result.quadratic, 7);
      trail(planes[k], upTo(result.path, time()), colour);
      planes[k].cross([0, 0], "green");
      const left = result.path.map((w, step) => [step, Math.hypot(...w) / Math.hypot(...START)]);
      trail(track, upTo(left, time()), colour);
      figure.number(`${name}Kappa`, `${title}: κ`, result.kappa, name);
      figure.number(`${name}Steps`, `${title}: steps`, result.needed, name);
      return result.needed;
    });

    if (layers.has("zscore")) figure.say(...verdict(needed, correlation));
    else
      figure.say(
        needed[0] === 1 ? "Circular contours." : "Stretched contours.",
        `At its best rate, descent needs ${inSteps(needed[0])} to cut the error to 1%.`,
        "orange",
      );
  });
}
