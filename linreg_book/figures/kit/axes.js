// A panel's margins, ticks and axis labels.
import { classes } from "../../web/dom.js";
import { format } from "../../web/format.js";
import { Scale } from "./scale.js";
import { shortened, textWidth } from "./text.js";

/** @typedef {import("./scale.js").Axis} Axis */
/**
 * @typedef {object} AxesOptions
 * @property {boolean} [equal] widens one domain until a unit is as long across as up
 * @property {boolean} [bare] draws no axes
 * @property {number} [left] the least margin, in pixels
 */

/** In pixels: type, the least distance between ticks, and the room for ticks and for a label. */
const ROOMY = { tick: 11, label: 12, across: 44, up: 34, ticks: 19, name: 17, right: 8 };
const COMPACT = { tick: 10, label: 11, across: 28, up: 22, ticks: 15, name: 14, right: 3 };
const TOP = 4;

/** @param {number} value */
const tickText = (value) => format(value, 8);

/** @param {number[]} ticks @param {number} size */
const widest = (ticks, size) => Math.max(0, ...ticks.map((v) => textWidth(tickText(v), size)));

/**
 * Draw a panel's axes, and return their scales.
 * @param {import("./panel.js").Panel} panel
 * @param {Axis} x
 * @param {Axis} y
 * @param {AxesOptions} options
 */
export function drawAxes(panel, x, y, { equal = false, bare = false, left = 0 }) {
  const size = panel.compact ? COMPACT : ROOMY;
  const right = panel.width - size.right;
  const bottom = panel.height - (bare ? TOP : size.ticks + (x.label ? size.name : 0));
  const rowGap = panel.height < 200 ? COMPACT.up : size.up;
  /** @param {number} margin */
  const scales = (margin) => {
    const [across, up] = equal ? equalised(x, y, right - margin, bottom - TOP) : [x, y];
    return [new Scale(across, margin, right), new Scale(up, bottom, TOP)];
  };
  if (bare) return scales(left || size.right);

  // With equal units the margin changes the ticks, and they change the margin.
  let margin = Math.min(left, 0.36 * panel.width);
  for (let pass = 0; pass < (equal ? 3 : 1); pass++) {
    const ticks = Math.max(1.2 * size.tick, widest(scales(margin)[1].ticks(rowGap), size.tick));
    margin = Math.max(margin, Math.ceil(ticks) + 6 + (y.label ? size.name : 0));
  }
  const [across, up] = scales(margin);

  /** @param {number[]} at @param {string} style @param {string} text @param {number} type */
  const write = ([px, py], style, text, type, turn = 0) => {
    const transform = `translate(${px} ${py}) rotate(${turn})`;
    panel.frame.add("text", { class: classes(style), "font-size": type, transform }, text);
  };
  /** The middle of a stretch of text, moved in from the ends of its room. */
  const within = (/** @type {number[]} */ [middle, length, room]) =>
    Math.max(length / 2, Math.min(middle, room - length / 2));

  let [columns, rows, taken] = ["", "", -Infinity];
  const gap = Math.max(size.across, widest(across.ticks(size.across), size.tick) + size.tick);
  for (const value of across.ticks(gap)) {
    const [text, width] = [tickText(value), widest([value], size.tick)];
    const middle = within([across.pixel(value), width, panel.width]);
    if (middle - width / 2 < taken + 2) continue;
    taken = middle + width / 2;
    columns += `M${across.pixel(value)} ${TOP}V${bottom}`;
    write([middle, bottom + size.ticks - 4], "tick middle", text, size.tick);
  }
  taken = Infinity;
  for (const value of up.ticks(rowGap)) {
    const base = Math.min(bottom + 2, Math.max(size.tick, up.pixel(value) + 4));
    if (Math.abs(taken - base) < size.tick) continue;
    taken = base;
    rows += `M${margin} ${up.pixel(value)}H${right}`;
    write([margin - 4, base], "tick end", tickText(value), size.tick);
  }
  panel.frame.add("path", { class: classes(`grid columns ${x.log ? "log" : ""}`), d: columns });
  panel.frame.add("path", { class: classes(`grid rows ${y.log ? "log" : ""}`), d: rows });

  const yLabel = shortened(y.label, panel.height, size.label);
  const yLength = textWidth(yLabel, size.label);
  const level = within([(TOP + bottom) / 2, yLength, panel.height]);
  write([size.label, level], "axis middle", yLabel, size.label, -90);
  const corner = level + yLength / 2 > panel.height - size.name ? size.name : 0;
  const xLabel = shortened(x.label, panel.width - corner, size.label);
  const place = [
    (margin + right) / 2 - corner,
    textWidth(xLabel, size.label),
    panel.width - corner,
  ];
  write([corner + within(place), panel.height - 4], "axis middle", xLabel, size.label);
  return [across, up];
}

/** @param {Axis} x @param {Axis} y @param {number} width @param {number} height */
function equalised(x, y, width, height) {
  const unit = Math.max((x.domain[1] - x.domain[0]) / width, (y.domain[1] - y.domain[0]) / height);
  return [x, y].map((axis, k) => {
    const middle = (axis.domain[0] + axis.domain[1]) / 2;
    const reach = (unit * (k ? height : width)) / 2;
    return { ...axis, domain: [middle - reach, middle + reach] };
  });
}
