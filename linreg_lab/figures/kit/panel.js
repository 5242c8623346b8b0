// One plot. Each frame calls axes() and then draws its marks, in data coordinates.
// A style is a few words from kit.css, such as "orange dashed thin".
import { spaced } from "../maths/vectors.js";
import { Layer, append, classes, update } from "./dom.js";
import { format } from "./format.js";
import { Handle } from "./handle.js";
import { dotsPath, linePath, shapePath } from "./paths.js";
import { Scale } from "./scale.js";

/** @typedef {import("./scale.js").Axis} Axis */

const LETTER = 6.6; // the usual width of a character, in pixels
const NO_AXIS = { label: "", domain: [0, 1] };

export class Panel {
  /**
   * @param {Element} parent
   * @param {string} title
   * @param {{height?: number, span?: string, key?: Record<string, string>}} options
   *   `span` is "tall" (two rows) or "wide" (every column); `key` maps captions to styles.
   */
  constructor(parent, title, { height = 270, span = "", key = {} }) {
    const box = append(parent, "div", {
      class: classes(`panel ${span}`),
      role: "group",
      "aria-label": title,
    });
    this.title = append(box, "div", { class: "ll-title" }, title);
    const legend = append(box, "div", { class: "ll-key" });
    for (const [caption, style] of Object.entries(key)) {
      append(legend, "span", { class: classes(style) }, caption);
    }
    /** @type {HTMLElement} */
    this.stage = append(box, "div", { class: "ll-stage", style: `--height:${height}px` });
    this.svg = append(this.stage, "svg", { "aria-hidden": "true", preserveAspectRatio: "none" });
    this.frame = new Layer(append(this.svg, "g"));
    this.window = append(this.svg, "svg"); // a nested svg clips what it holds
    this.marks = new Layer(this.window);
    this.labels = new Layer(append(this.svg, "g"));
    /** @type {Handle[]} */
    this.handles = [];
    this.handlesUsed = 0;
    this.width = 0;
    this.height = 0;
    this.x = new Scale(NO_AXIS, 0, 1);
    this.y = new Scale(NO_AXIS, 0, 1);
  }

  /** The least distance between ticks on the y axis, in pixels. */
  get rowGap() {
    return this.height < 200 ? 24 : 34;
  }

  measure() {
    [this.width, this.height] = [this.stage.clientWidth, this.stage.clientHeight];
  }

  /**
   * @param {Axis} x
   * @param {Axis} y
   * @param {{equal?: boolean, bare?: boolean, left?: number}} options `equal` widens one domain
   *   until a unit is as long across as up; `bare` draws no axes; `left` is the margin in pixels.
   */
  axes(x, y, { equal = false, bare = false, left = 0 } = {}) {
    const [top, bottom, right] = [4, this.height - (bare ? 4 : 36), this.width - 8];
    const likely = equal ? equalised(x, y, right - 50, bottom - top)[1] : y;
    const widest = Math.max(
      ...new Scale(likely, bottom, top).ticks(this.rowGap).map((v) => format(v, 8).length),
    );
    left ||= bare ? 8 : 27 + LETTER * Math.max(2, widest);
    if (equal) [x, y] = equalised(x, y, right - left, bottom - top);
    [this.x, this.y] = [new Scale(x, left, right), new Scale(y, bottom, top)];

    const box = { x: left, y: top, width: right - left, height: bottom - top };
    update(this.svg, { viewBox: `0 0 ${this.width} ${this.height}` });
    update(this.window, { ...box, viewBox: Object.values(box).join(" ") });
    this.frame.add("rect", { ...box, class: "ll-frame" });
    if (!bare) this.drawAxes(left, right, top, bottom);
  }

  /** @param {number} left @param {number} right @param {number} top @param {number} bottom */
  drawAxes(left, right, top, bottom) {
    /** @param {number} x @param {number} y @param {string} style @param {string} text */
    const write = (x, y, style, text, turn = 0) =>
      this.frame.add(
        "text",
        { class: classes(style), transform: `translate(${x} ${y}) rotate(${turn})` },
        text,
      );
    const longest = Math.max(...this.x.ticks(44).map((v) => format(v, 8).length));
    let grid = "";
    for (const value of this.x.ticks(Math.max(44, LETTER * longest + 12))) {
      const [x, text] = [this.x.pixel(value), format(value, 8)];
      grid += `M${x} ${top}V${bottom}`;
      write(Math.min(x, this.width - (LETTER * text.length) / 2), bottom + 14, "tick middle", text);
    }
    for (const value of this.y.ticks(this.rowGap)) {
      grid += `M${left} ${this.y.pixel(value)}H${right}`;
      write(left - 5, Math.max(10, this.y.pixel(value) + 4), "tick end", format(value, 8));
    }
    this.frame.add("path", { class: "ll-grid", d: grid });
    write(
      (left + right) / 2,
      bottom + 31,
      "axis middle",
      shortened(this.x.axis.label, right - left + 24),
    );
    write(
      12,
      (top + bottom) / 2,
      "axis middle",
      shortened(this.y.axis.label, bottom - top + 24),
      -90,
    );
  }

  /** @param {number[]} point */
  pixel([x, y]) {
    return [this.x.pixel(x), this.y.pixel(y)];
  }

  /**
   * Whether a point is in view.
   * @param {number[]} point
   */
  holds(point) {
    const [x, y] = this.pixel(point);
    return (
      x >= this.x.from - 0.5 &&
      x <= this.x.to + 0.5 &&
      y <= this.y.from + 0.5 &&
      y >= this.y.to - 0.5
    );
  }

  /** @param {string} d @param {string} style */
  path(d, style) {
    this.marks.add("path", { d, class: classes(style) });
  }

  /**
   * Several lines as one mark.
   * @param {number[][][]} lines
   * @param {string} style
   */
  lines(lines, style) {
    const box = [
      [-20, this.width + 20],
      [-20, this.height + 20],
    ];
    this.path(
      lines
        .map((line) =>
          linePath(
            line.map((p) => this.pixel(p)),
            box,
          ),
        )
        .join(""),
      `line ${style}`,
    );
  }

  /** @param {number[][]} points @param {string} style */
  line(points, style) {
    this.lines([points], style);
  }

  /**
   * The graph of a function across the whole panel.
   * @param {(x: number) => number} f
   * @param {string} style
   */
  curve(f, style) {
    const across = spaced(this.x.from, this.x.to, 161).map((pixel) => this.x.value(pixel));
    this.line(
      across.map((x) => [x, f(x)]),
      style,
    );
  }

  /**
   * The line y = w₀ + w₁x.
   * @param {number[]} weights
   * @param {string} style
   */
  straight([w0, w1], style) {
    this.line(
      this.x.axis.domain.map((x) => [x, w0 + w1 * x]),
      style,
    );
  }

  /** @param {number} x @param {string} style */
  vertical(x, style) {
    this.line(
      this.y.axis.domain.map((y) => [x, y]),
      style,
    );
  }

  /**
   * A filled polygon.
   * @param {number[][]} corners
   * @param {string} style
   */
  shape(corners, style) {
    this.path(shapePath(corners.map((p) => this.pixel(p))), `shape ${style}`);
  }

  /**
   * A rectangle, by two opposite corners.
   * @param {number[]} a
   * @param {number[]} b
   * @param {string} style
   */
  box(a, b, style) {
    this.shape([a, [b[0], a[1]], b, [a[0], b[1]]], style);
  }

  /** @param {number[][]} points @param {string} style */
  dots(points, style) {
    const d = dotsPath(points.filter((p) => this.holds(p)).map((p) => this.pixel(p)));
    const layer = style.includes("large") ? this.labels : this.marks; // not cut in half at an edge
    layer.add("path", { d, class: classes(`dots ${style}`) });
  }

  /** @param {number[]} at @param {string} style */
  cross(at, style) {
    const [x, y] = this.pixel(at);
    this.path(this.holds(at) ? `M${x - 5} ${y - 5}l10 10m0 -10l-10 10` : "", `line ${style}`);
  }

  /** @param {number[]} from @param {number[]} to @param {string} style */
  arrow(from, to, style) {
    const [[x0, y0], [x, y]] = [this.pixel(from), this.pixel(to)];
    const [angle, size] = [Math.atan2(y - y0, x - x0), Math.min(10, Math.hypot(x - x0, y - y0))];
    const barbs = [-0.4, 0.4].map((turn) => [
      x - size * Math.cos(angle + turn),
      y - size * Math.sin(angle + turn),
    ]);
    this.line([from, to], style);
    this.path(shapePath([[x, y], ...barbs]), `shape solid ${style}`);
  }

  /**
   * Text beside a point, moved if need be to stay inside the panel.
   * @param {number[]} at
   * @param {string} text
   * @param {string} style may hold "middle" or "end"
   */
  text(at, text, style = "ink", [dx, dy] = [8, -8]) {
    const [px, py] = this.pixel(at);
    const width = 1.1 * LETTER * text.length;
    const before = style.includes("end") ? width : style.includes("middle") ? width / 2 : 0;
    const x = Math.max(this.x.from + 4 + before, Math.min(px + dx, this.x.to - 4 - width + before));
    const y = Math.max(this.y.to + 14, Math.min(py + dy, this.y.from - 5));
    this.labels.add("text", { x, y, class: classes(`label ${style}`) }, text);
  }

  /**
   * A remark at the top of the panel.
   * @param {string} text
   */
  remark(text, style = "orange", row = 0) {
    const [x, y] = [(this.x.from + this.x.to) / 2, this.y.to + 17 + 16 * row];
    this.labels.add("text", { x, y, class: classes(`label middle ${style}`) }, text);
  }

  /**
   * A name in the left margin, level with y.
   * @param {number} y
   * @param {string} text
   */
  rowName(y, text) {
    const place = { x: this.x.from - 6, y: this.y.pixel(y) + 4, class: "ll-axis ll-end" };
    this.labels.add("text", place, shortened(text, this.x.from - 8));
  }

  /** @param {import("./handle.js").Grip} grip */
  handle(grip) {
    (this.handles[this.handlesUsed++] ??= new Handle(this, grip)).show(grip);
  }

  finish() {
    for (const layer of [this.frame, this.marks, this.labels]) layer.finish();
    for (const { element } of this.handles.splice(this.handlesUsed)) element.remove();
    this.handlesUsed = 0;
  }
}

/** @param {Axis} x @param {Axis} y @param {number} width @param {number} height */
function equalised(x, y, width, height) {
  const unit = Math.max((x.domain[1] - x.domain[0]) / width, (y.domain[1] - y.domain[0]) / height);
  return [x, y].map((axis, k) => {
    const [middle, reach] = [
      (axis.domain[0] + axis.domain[1]) / 2,
      (unit * (k ? height : width)) / 2,
    ];
    return { ...axis, domain: [middle - reach, middle + reach] };
  });
}

/** @param {string} text @param {number} room pixels */
function shortened(text, room) {
  const letters = [...text];
  let used = 0;
  const kept = letters.filter((letter) => (used += letter >= "\u2e80" ? 12 : 6.1) <= room);
  return kept.length < letters.length ? `${kept.slice(0, -1).join("")}…` : text;
}
