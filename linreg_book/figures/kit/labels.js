// Words on a plot, each put as near to its place as the edges, marks and other words allow.
import { classes } from "../../web/dom.js";
import { textWidth, wrapped } from "./text.js";

/**
 * `y` is the baseline. A label with `places` goes in the middle of one of them, or nowhere.
 * @typedef {{x: number, y: number, text: string, style: string, places?: number[][]}} Label
 */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const INSET = 3;
const [HANDLE, LANDMARK] = [14, 10];

/** @param {Box} a @param {Box} b */
function sharedArea(a, b) {
  const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  return across > 0.01 && down > 0.01 ? across * down : 0;
}

/**
 * The nearest free place is the wanted one, or touches the side of something already there.
 * @param {Box} wanted
 * @param {Box} room
 * @param {Box[]} taken
 */
function nearestFree(wanted, room, taken) {
  /** @param {"left" | "top"} edge @param {"width" | "height"} extent @param {number} gap */
  const places = (edge, extent, gap) =>
    [
      wanted[edge],
      ...taken.flatMap((box) => [box[edge] - wanted[extent] - gap, box[edge] + box[extent] + gap]),
    ].map((at) => Math.min(Math.max(at, room[edge]), room[edge] + room[extent] - wanted[extent]));
  const [lefts, tops] = [places("left", "width", 4), places("top", "height", 0)];
  let [best, least] = [wanted, Infinity];
  for (const left of lefts)
    for (const top of tops) {
      const box = { ...wanted, left, top };
      let cost = Math.hypot(left - lefts[0], top - tops[0]);
      if (cost >= least) continue;
      for (const other of taken) cost += 1000 * sharedArea(box, other);
      if (cost < least) [best, least] = [box, cost];
    }
  return best;
}

/** @param {number[]} middle @param {number} width @returns {Box} */
function around([x, y], width, height = width) {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/** @param {Box} box @param {Box} room @param {Box[]} taken */
function isFree(box, room, taken) {
  const isInside = sharedArea(box, room) > 0.999 * box.width * box.height;
  return isInside && !taken.some((other) => sharedArea(box, other));
}

/**
 * @param {import("./panel.js").Panel} panel
 * @param {Label[]} labels the most important first
 * @param {number[][]} landmarks
 */
export function drawLabels(panel, labels, landmarks) {
  const size = panel.compact ? 11 : 12;
  const leading = size + 3;
  const room = {
    left: panel.x.from + INSET,
    top: panel.y.to + INSET,
    width: panel.x.to - panel.x.from - 2 * INSET,
    height: panel.y.from - panel.y.to - 2 * INSET,
  };
  const taken = [
    ...panel.handles.map((handle) => around(handle.pixel(), HANDLE)),
    ...landmarks.map((pixel) => around(pixel, LANDMARK)),
  ];
  /** @param {string} line */
  const measured = (line) => textWidth(line, size, 600);

  for (const { x, y, text, style, places } of labels) {
    if (Number.isNaN(x + y)) continue;
    const lines = wrapped(text, (line) => measured(line) <= room.width);
    const [width, height] = [Math.max(...lines.map(measured)), leading * lines.length];
    const before = style.includes("end") ? width : style.includes("middle") ? width / 2 : 0;
    const box = places
      ? places.map((at) => around(at, width, height)).find((one) => isFree(one, room, taken))
      : nearestFree({ left: x - before, top: y - size, width, height }, room, taken);
    if (!box) continue;
    taken.push(box);
    const label = panel.above.nest("text", { class: classes(`label ${style}`), "font-size": size });
    lines.forEach((line, k) => {
      const place = { x: box.left + before, y: box.top + size + k * leading };
      label.add("tspan", place, k < lines.length - 1 ? `${line} ` : line);
    });
  }
}
