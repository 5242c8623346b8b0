import { button, format, matrix, padded, slider, weightAxes, zeroLines } from "../kit/index.js";
import {
  SAME_ANGLE,
  angleOf,
  partsOfProduct,
  spectrum,
  unitVector,
  withinTurn,
} from "../maths/directions.js";
import { netDot, netSum } from "../maths/round_off.js";
import { apply, plus, spaced, times } from "../../web/vectors.js";

/** @typedef {import("../maths/directions.js").Spectrum} Spectrum */

const KEY_STEP = 5; // degrees
const MAGNET = 6; // degrees within which a dragged knob lands on an eigenvector
const CIRCLE = spaced(0, 360, 121).map(unitVector);
const ORIGIN = [0, 0];

/**
 * The first of the angles start + k × gap that lies beyond `angle`.
 * @param {number} angle
 * @param {number} way +1 for anticlockwise, or −1
 * @param {number} gap
 */
function nextStop(angle, way, gap, start = 0) {
  return start + way * gap * (Math.floor((way * (angle - start) + SAME_ANGLE) / gap) + 1);
}

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  const { state } = figure;
  const entries = () => [
    [state.a, state.b],
    [state.b, state.c],
  ];
  /** @param {number} angle */
  const turnTo = (angle) => figure.set({ angle: withinTurn(angle) });
  /** @param {number} way */
  const nextEigenvector = (way) => nextStop(state.angle, way, 90, spectrum(entries()).axis);
  /** @param {number} way */
  function step(way) {
    const stops = [nextStop(state.angle, way, KEY_STEP), nextEigenvector(way)];
    turnTo(way > 0 ? Math.min(...stops) : Math.max(...stops));
  }
  /** @param {number[]} point */
  function move(point) {
    const [angle, { axis }] = [angleOf(point), spectrum(entries())];
    const nearest = axis + 90 * Math.round((angle - axis) / 90);
    turnTo(Math.abs(nearest - angle) <= MAGNET ? nearest : Math.round(angle));
  }

  const range = { domain: [-3, 3], step: 0.1 };
  slider(figure, "a", "Top left a", range);
  slider(figure, "b", "Off-diagonal b", range);
  slider(figure, "c", "Bottom right c", range);
  button(figure, "Next eigenvector", () => turnTo(nextEigenvector(1)));
  const plane = figure.panel(
    "Turn v",
    "The vector v on the unit circle, and Av, where the matrix sends it.",
    {
      height: 330,
      phoneHeight: 270,
      key: { "drag this knob": "blue dots", "path of Av": "grey" },
    },
  );
  const wave = figure.panel(
    "vᵀAv all the way round",
    "The value of vᵀAv for each direction of v.",
    { height: 330, phoneHeight: 110 },
  );
  const product = figure.sheet("matrices");

  figure.onDraw(() => {
    const [A, angle] = [entries(), withinTurn(state.angle)];
    const eigen = spectrum(A);
    const v = unitVector(angle);
    const Av = A.map((row) => netDot(row, v));
    const [along, across] = partsOfProduct(eigen, angle);
    const ring = 1.2 * Math.max(1, eigen.larger, -eigen.smaller);
    const colour = across ? "orange" : "green";

    weightAxes(plane, ORIGIN, 1.12 * ring, ["", ""]);
    zeroLines(plane);
    plane.line(
      CIRCLE.map((u) => times(ring, u)),
      "blue thin faint",
    );
    plane.line(
      CIRCLE.map((u) => apply(A, u)),
      "grey thin faint",
    );
    plane.line([times(-ring, v), times(ring, v)], `${across ? "grey" : "green"} dashed thin`);
    if (along || across) plane.arrow(ORIGIN, Av, `${colour} thick`);
    else plane.dots([ORIGIN], "green large");
    plane.arrow(ORIGIN, v, "blue");
    plane.handle({
      label: "Angle of v in degrees",
      at: times(ring, v),
      move,
      dial: { degrees: angle, step },
    });
    // The names go on opposite sides, each away from the other's arrow.
    const aside = times((across < 0 ? 0.14 : -0.14) * ring, unitVector(angle + 90));
    plane.text(plus(v, aside), "v", "blue middle", [0, 4]);
    plane.text(plus(Av, times(-1, aside)), "Av", `${colour} middle`, [0, 4]);

    wave.axes(
      { label: "angle of v, in degrees", domain: [0, 360], ticks: spaced(0, 360, 5) },
      { label: "vᵀAv", domain: padded([-1, 1, eigen.larger, eigen.smaller], 0.12) },
    );
    wave.straight([0, 0], "ink thin");
    wave.vertical(angle, "grey dashed thin");
    wave.curve((at) => partsOfProduct(eigen, at)[0], "purple");
    wave.dots([[angle, along]], `${colour} large`);

    matrix(product, "A", "A", A, ["ink"]);
    matrix(product, "v", "× v", [[v[0]], [v[1]]], ["blue"]);
    matrix(product, "Av", "= Av", [[Av[0]], [Av[1]]], [colour]);

    const [headline, effect] = verdict(eigen, along, across);
    figure.say(headline, `${effect} ${definiteness(eigen)}`, colour);
    const between = along || across ? Math.abs(angleOf([along, across])) : null;
    figure.number("between", "degrees from v to Av", between);
    figure.number("form", "vᵀAv", along);
    figure.number("larger", "larger eigenvalue", eigen.larger);
    figure.number("smaller", "smaller eigenvalue", eigen.smaller);
  });
}

/**
 * @param {Spectrum} eigen
 * @param {number} along the part of Av along v
 * @param {number} across and the part across it
 */
function verdict({ larger, smaller }, along, across) {
  if (across) {
    const off = format(angleOf([along, across].map(Math.abs)), 3);
    return ["Turned.", `Av is ${off}° off the dashed line, so v is not an eigenvector.`];
  }
  const value = format(along);
  if (netSum([larger, -smaller]) === 0)
    return [
      "Every direction is an eigenvector.",
      `Both eigenvalues are ${value}, so A multiplies every vector by ${value}.`,
    ];
  if (along > 0)
    return ["An eigenvector.", `Av is ${value} times v, so the eigenvalue is ${value}.`];
  if (along < 0)
    return [
      "An eigenvector, reversed.",
      `Av points backwards along the same line, and the eigenvalue is ${value}.`,
    ];
  return ["An eigenvector, flattened.", "Av is the zero vector, so the eigenvalue is 0."];
}

/** @param {Spectrum} eigen */
function definiteness({ smaller }) {
  if (smaller > 0) return "All the way round, vᵀAv is above 0: A is positive definite.";
  if (smaller === 0) return "At its lowest, vᵀAv is 0: A is positive semi-definite.";
  return "At its lowest, vᵀAv is below 0: A is not positive definite, or even semi-definite.";
}
