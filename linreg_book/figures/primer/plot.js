import { format, padded, slider } from "../kit/index.js";

const COLOURS = ["blue", "orange", "green", "purple", "gold"];
const CROWD = 200; // points, beyond which they are drawn small and faint

/** @typedef {{name: string, heights: number[]}} Line */

/** @param {import("../kit/figure.js").Figure} figure */
export function mount(figure) {
  /** @type {{x: number[], y: number[] | null, lines: Line[], labels: string[], log: boolean}} */
  const { x, y, lines, labels, log } = figure.data;
  /** @param {number[]} heights */
  const paired = (heights) => heights.map((height, k) => [x[k], height]);
  const every = [y ?? [], ...lines.map(({ heights }) => heights)].flat();
  const upright = log ? padded(every.map(Math.log10)).map((power) => 10 ** power) : padded(every);

  figure.limits.point.high = x.length;
  if (x.length > 1) slider(figure, "point", "Point", { domain: [1, x.length], step: 1 });
  const plane = figure.panel(
    y ? "The points" : "The lines",
    `${labels[1]} against ${labels[0]}. The slider reads out each value.`,
    {
      height: 280,
      span: "wide",
      key: Object.fromEntries(lines.map(({ name }, k) => [name, COLOURS[k]])),
    },
  );

  figure.onDraw(() => {
    const at = Math.min(figure.state.point, x.length) - 1;
    plane.axes({ label: labels[0], domain: padded(x) }, { label: labels[1], domain: upright, log });
    plane.vertical(x[at], "grey dashed thin");
    if (y) plane.dots(paired(y), x.length > CROWD ? "grey small faint" : "ink");
    lines.forEach(({ heights }, k) => plane.line(paired(heights), COLOURS[k]));
    lines.forEach(({ heights }, k) => plane.dots([[x[at], heights[at]]], COLOURS[k]));
    if (y) plane.dots([[x[at], y[at]]], "ink large");

    const place = `Point ${format(at + 1)} of ${format(x.length)}.`;
    figure.say(place, "The points are counted from the left.");
    figure.number("x", labels[0], x[at]);
    if (y) figure.number("y", labels[1], y[at]);
    lines.forEach(({ name, heights }, k) => figure.number(`line-${k}`, name, heights[at]));
  });
}
