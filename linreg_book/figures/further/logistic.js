import { button, format, slider } from "../kit/index.js";
import { angleOf, unitVector, withinTurn } from "../maths/directions.js";
import {
  bestSharpness,
  boundaryOf,
  crossEntropy,
  lossGradient,
  meanLoss,
  scores,
  sigmoid,
  weightsOf,
} from "../maths/logistic.js";
import { minus, plus, times } from "../../web/vectors.js";

/** @typedef {import("../kit/figure.js").Figure} Figure */
/** @typedef {import("../kit/panel.js").Panel} Panel */
/** @typedef {import("../maths/logistic.js").Boundary} Boundary */

const COLOURS = ["orange", "blue"]; // by label
const SHADES = [0.75, 0.95]; // the probabilities at which a class's colour deepens
const RATE = 1; // small enough that every step lowers the loss on these points
const CLOSE = 0.001;
const ARROW = 1.5;
const ROOM = 0.45; // a shade that starts nearer to the boundary has no room for its label
const LABEL_PLACES = [2.6, 2, 3.2, -2.6, -2, -3.2, 1.4, -1.4]; // along a contour, in order of choice
const FAR = 100;

/** @param {Figure} figure */
export function mount(figure) {
  const { data, limits } = figure;
  const boundary = /** @type {Boundary} */ (figure.state);
  /** @param {number[]} w */
  function moveTo(w) {
    const next = boundaryOf(w, [0, 0]);
    figure.set({ ...next, sharpness: Math.min(next.sharpness, limits.sharpness.high) });
  }
  /** @param {number} steps */
  function descend(steps) {
    let w = weightsOf(boundary);
    for (let k = 0; k < steps; k++) w = minus(w, times(RATE, lossGradient(data, w)));
    moveTo(w);
  }

  slider(figure, "sharpness", "Sharpness", { domain: [0, 10], step: 0.1 });
  button(figure, "Descent step", () => descend(1));
  button(figure, "10 steps", () => descend(10));
  button(figure, "Best fit", () => moveTo(data.best));
  const plane = figure.panel(
    "Drag the boundary",
    "Points of two classes, and the boundary between them.",
    {
      height: 370,
      span: "tall",
      phoneHeight: 230,
      key: { "class 1": "blue dots", "class 0": "orange dots" },
    },
  );
  const chances = figure.panel(
    "Probability of class 1",
    "The S-shaped curve that turns each point's score into a probability.",
    { height: 170 },
  );
  const losses = figure.panel(
    "Each point's loss",
    "Each point's cross-entropy against its score.",
    { height: 170 },
  );

  figure.onDraw(() => {
    const w = weightsOf(boundary);
    const z = scores(data, w);
    /** @type {number[][]} */
    const wrong = data.points.filter((/** @type {number[]} */ _, /** @type {number} */ i) =>
      data.labels[i] ? z[i] < 0 : z[i] > 0,
    );
    const reach = Math.max(5, 1.05 * Math.max(...z.map(Math.abs)));
    const worst = Math.max(...z.map((score, i) => crossEntropy(score, data.labels[i])));
    const across = { label: "score z", domain: [-reach, reach] };
    const [x, y] = ["x₁", "x₂"].map((label) => ({ label, domain: [-3.2, 3.2] }));
    plane.axes(x, y, { equal: true });
    chances.axes(across, { label: "ŷ", domain: [-0.1, 1.1], ticks: [0, 0.5, 1] });
    const top = Math.max(4, 1.1 * worst);
    losses.axes(across, { label: "cross-entropy", domain: [-0.05 * top, top] });

    drawBoundary(plane, boundary);
    for (const point of wrong) plane.line(ring(point), "ink thin");
    if (wrong.length) plane.remark("ringed: misclassified", "ink");
    chances.curve(sigmoid, "ink");
    COLOURS.forEach((colour, label) => {
      const own = (/** @type {unknown} */ _, /** @type {number} */ i) => data.labels[i] === label;
      const sticks = z.filter(own).map((score) => [label, sigmoid(score)].map((p) => [score, p]));
      const costs = z.filter(own).map((score) => [score, crossEntropy(score, label)]);
      plane.dots(data.points.filter(own), colour);
      chances.lines(sticks, `${colour} thin`);
      chances.dots(
        sticks.map(([foot]) => foot),
        `${colour} small`,
      );
      losses.curve((score) => crossEntropy(score, label), `${colour} thin faint`);
      losses.dots(costs, colour);
    });
    boundaryHandles(figure, plane, boundary);

    const [loss, best] = [w, data.best].map((weights) => meanLoss(data, weights));
    figure.say(...verdict(figure, boundary, loss, best, wrong.length));
    figure.number("loss", "mean loss", loss);
    figure.number("best", "best possible", best);
    figure.number("wrong", "misclassified", boundary.sharpness ? wrong.length : null);
    ["w₀", "w₁", "w₂"].forEach((label, k) => figure.number(`w${k}`, label, w[k]));
  });
}

/** @param {number[]} point */
function ring(point) {
  return Array.from({ length: 19 }, (_, k) => plus(point, times(0.2, unitVector(20 * k))));
}

/**
 * The boundary, and each side shaded more deeply where its class is more probable.
 * @param {Panel} panel
 * @param {Boundary} boundary
 */
function drawBoundary(panel, { centre, angle, sharpness }) {
  const [across, along] = [angle, angle + 90].map(unitVector);
  /** @param {number} distance from the boundary, towards class 1 */
  const parallel = (distance) =>
    [-FAR, FAR].map((t) => plus(centre, plus(times(distance, across), times(t, along))));
  for (const chance of SHADES) {
    const distance = Math.min(FAR, Math.log(chance / (1 - chance)) / sharpness);
    [-1, 1].forEach((side, label) => {
      const corners = [...parallel(side * distance), ...parallel(side * FAR).reverse()];
      panel.shape(corners, `${COLOURS[label]} plain`);
      const onIt = LABEL_PLACES.map((t) =>
        plus(centre, plus(times(side * distance, across), times(t, along))),
      );
      const name = `ŷ = ${format(label ? chance : 1 - chance)}`;
      if (distance > ROOM) panel.textOnLine(onIt, name, COLOURS[label]);
    });
  }
  panel.line(parallel(0), "green");
  panel.arrow(centre, plus(centre, times(0.85 * ARROW, across)), "grey thin");
}

/** @param {Figure} figure @param {Panel} panel @param {Boundary} boundary */
function boundaryHandles(figure, panel, boundary) {
  /** @param {number} angle */
  const turnTo = (angle) => figure.set({ angle: withinTurn(Math.round(angle)) });
  panel.handle({
    label: "Direction of class 1",
    at: plus(boundary.centre, times(ARROW, unitVector(boundary.angle))),
    style: "green",
    move: (tip) => turnTo(angleOf(minus(tip, boundary.centre))),
    dial: { degrees: withinTurn(boundary.angle), step: (way) => turnTo(boundary.angle + 5 * way) },
  });
  panel.handle({
    label: "Centre of the boundary",
    at: boundary.centre,
    style: "green solid",
    move: (centre) => figure.set({ centre }),
  });
}

/**
 * @param {Figure} figure
 * @param {Boundary} boundary
 * @param {number} loss
 * @param {number} best the least loss of any weights
 * @param {number} wrong how many points are misclassified
 * @returns {[string, string, string]}
 */
function verdict({ data, limits }, boundary, loss, best, wrong) {
  const rows = data.labels.length;
  if (!boundary.sharpness)
    return [
      "No opinion.",
      "Every point gets a probability of one half, and so a loss of ln 2, wherever the boundary is.",
      "ink",
    ];
  if (loss - best < CLOSE)
    return [
      "The best fit.",
      `The mean loss is within ${CLOSE} of the best possible. The classes overlap, so ${wrong} of the ${rows} points are still misclassified.`,
      "green",
    ];
  const z = scores(data, weightsOf(boundary));
  if (z.every((score) => score > 0) || z.every((score) => score < 0))
    return [
      "Off the data.",
      "Every point is on one side, and so is given the same class. Drag the boundary in among them.",
      "orange",
    ];
  if (2 * wrong > rows)
    return [
      "Facing the wrong way.",
      `This boundary misclassifies ${wrong} of the ${rows} points. Turn the arrow towards class 1.`,
      "orange",
    ];
  const sharpness = bestSharpness(data, boundary, limits.sharpness.high);
  const tuned = meanLoss(data, weightsOf({ ...boundary, sharpness }));
  const [from, to] = [loss, tuned].map((value) => format(value));
  // If no scale of the weights beats the loss ln 2 of guessing, the boundary is misplaced.
  if (loss - tuned <= tuned - best || tuned > Math.LN2 - 0.02)
    return [
      "Move the boundary.",
      `The mean loss is ${from}, and no sharpness takes it below ${to} here. Drag the two green dots, or take a descent step.`,
      "ink",
    ];
  const cure = `A sharpness near ${format(sharpness, 2)} would cut the mean loss from ${from} to ${to}.`;
  return sharpness < boundary.sharpness
    ? ["Too sure.", `A confident mistake costs dearly. ${cure}`, "orange"]
    : ["Too timid.", `The probabilities stay too close to one half. ${cure}`, "purple"];
}
