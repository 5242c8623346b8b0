import { contours, format, slider } from "../kit/index.js";
import {
  FINISH,
  MOST_STEPS,
  STAY,
  bestAdam,
  bestDescent,
  bestMomentum,
  course,
} from "../maths/optimisers.js";

const RACERS = [
  { name: "descent", title: "Descent", colour: "orange" },
  { name: "momentum", title: "Momentum", colour: "blue" },
  { name: "adam", title: "Adam", colour: "purple" },
];
const SLOWED = 1.5; // well beyond the wobble in Adam's count from one bowl to the next

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  slider(figure, "kappa", "Stretch κ", { domain: [1, figure.limits.kappa.high], log: true });
  slider(figure, "turn", "Turn (°)", { domain: [0, 90], step: 1 });
  figure.grid.style.setProperty("--columns", "3");
  const planes = RACERS.map(({ title }) =>
    figure.panel(title, `The path of ${title} across the contours of the bowl.`, {
      height: 215,
      phone: "third",
    }),
  );
  const key = Object.fromEntries(RACERS.map(({ title, colour }) => [title, colour]));
  const track = figure.panel(
    "The race",
    "The share of the cost that each method has left, step by step, and the finishing line.",
    {
      height: 200,
      span: "wide",
      phone: "wide",
      phoneHeight: 200,
      key: {
        ...key,
        start: "ink dots",
        minimum: "green cross",
        [`finish: ${STAY} steps in a row below`]: "green dashed",
      },
    },
  );

  figure.onDraw(() => {
    const { kappa, turn } = figure.state;
    const here = course(kappa, turn);
    const [momentum, adam] = [bestMomentum(here, kappa), bestAdam(here)];
    const runs = [bestDescent(here, kappa), momentum, adam];

    const reach = 1.15 * Math.hypot(...here.start);

    track.axes(
      { label: "step", domain: [0.9, MOST_STEPS], log: true },
      { label: "share of cost left", domain: [FINISH / 10, 200], log: true },
    );
    track.line(
      [0.9, MOST_STEPS].map((step) => [step, FINISH]),
      "green dashed thin",
    );
    track.text([1, FINISH], "finish", "green", [4, -5]);
    RACERS.forEach(({ name, title, colour }, k) => {
      const [plane, { path, left, steps }] = [planes[k], runs[k]];
      const [x, y] = ["w₁", "w₂"].map((label) => ({ label, domain: [-reach, reach] }));
      plane.axes(x, y, { equal: true, bare: plane.width < 150 });
      contours(plane, here.quadratic, 7);
      plane.line(thinned(path), `${colour} thin`);
      plane.dots([here.start], "ink");
      plane.cross([0, 0], "green");
      const curve = left.map((share, step) => [step, Math.max(share, FINISH / 10)]).slice(1);
      track.line(thinned(curve), `${colour} thin`);
      track.dots(curve.slice(-1), `${colour} large`);
      figure.number(`${name}Steps`, `${title}: steps`, steps);
    });
    figure.number("keep", "Momentum: keep", momentum.keep);
    figure.number("rate", "Adam: rate", adam.rate);
    const crossings = runs.map(({ left }) => left.findIndex((share) => share <= FINISH));
    const counts = runs.map(({ steps }) => steps);
    figure.say(...verdict(kappa, counts, crossings, bestAdam(course(kappa, 0)).steps));
  });
}

/**
 * Thin out the late steps, which overlap. The stride is odd, so that a zigzag still shows.
 * @param {number[][]} points
 */
function thinned(points) {
  return points.filter((_, k) => k < 200 || k % 9 === 0 || k === points.length - 1);
}

/**
 * @param {number} kappa
 * @param {number[]} counts each racer's steps
 * @param {number[]} crossings the step at which each first dips below the line
 * @param {number} unturned Adam's steps when the same quadratic lies along the axes
 * @returns {[string, string, string]}
 */
function verdict(kappa, [descent, momentum, adam], crossings, unturned) {
  if (kappa === 1)
    return [
      "A round bowl.",
      `The gradient points straight away from the minimum, so descent and momentum land in one step. Adam overshoots, and needs ${adam} to settle.`,
      "green",
    ];
  if (adam >= SLOWED * unturned)
    return [
      "Turning has slowed Adam.",
      `It needs ${adam} steps, against ${unturned} with the bowl along the axes. Momentum needs ${momentum} and descent ${format(descent)}, however the bowl is turned.`,
      "purple",
    ];
  const tally = `Steps to the finish: descent ${format(descent)}, momentum ${momentum}, Adam ${adam}.`;
  const hasDipped = crossings[2] < Math.min(momentum, adam);
  if (adam < momentum)
    return [
      "Adam wins.",
      `${tally} With its rate tuned, it makes up for a stretch that lies along the axes, or nearly so.`,
      "purple",
    ];
  if (momentum < Math.min(descent, adam))
    return [
      "Momentum wins.",
      hasDipped
        ? `${tally} Adam dips below the line first, but does not stay there.`
        : `${tally} Descent's count grows like κ, and momentum's roughly like √κ.`,
      "blue",
    ];
  return ["A tie.", `${tally} Stretch the bowl further to part them.`, "ink"];
}
