// Lines, dots and shapes, drawn in data coordinates.
// A style is a few words from styles/marks.css, such as "orange dashed thin".
import { spaced } from "../../web/vectors.js";
import { append, classes } from "../../web/dom.js";
import { ElementPool } from "./pool.js";
import { dotsPath, linePath, shapePath } from "./paths.js";
import { Scale } from "./scale.js";

const NO_AXIS = { label: "", domain: [0, 1] };

export class Marks {
  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    const attributes = { "aria-hidden": "true", preserveAspectRatio: "none" };
    // The axes have an SVG of their own, so a moving mark does not make the browser repaint them.
    this.sheets = [append(stage, "svg", attributes), append(stage, "svg", attributes)];
    const [back, front] = this.sheets;
    this.frame = new ElementPool(back);
    this.window = append(front, "svg"); // a nested svg clips what it holds
    this.marks = new ElementPool(this.window);
    this.above = new ElementPool(append(front, "g"));
    /** The pixels of this frame's large dots and crosses, which no label may cover. @type {number[][]} */
    this.landmarks = [];
    /** Changes whenever the axes or the size do. */
    this.view = "";
    this.width = 0;
    this.height = 0;
    this.x = new Scale(NO_AXIS, 0, 1);
    this.y = new Scale(NO_AXIS, 0, 1);
  }

  /** @param {number[]} point */
  pixel(point) {
    return [this.x.pixel(point[0]), this.y.pixel(point[1])];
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

  /**
   * Marks that are drawn again only when the axes change, or what they depend on does.
   * @param {unknown} basis plain data
   * @param {() => void} draw no text, handles, crosses or large dots
   */
  still(basis, draw) {
    this.marks.unlessUnchanged(this.view + JSON.stringify(basis), draw);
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
    const pixels = points.filter((p) => this.holds(p)).map((p) => this.pixel(p));
    const isLarge = style.includes("large");
    if (isLarge) this.landmarks.push(...pixels);
    const pool = isLarge ? this.above : this.marks; // not cut in half at an edge
    pool.add("path", { d: dotsPath(pixels), class: classes(`dots ${style}`) });
  }

  /** @param {number[]} at @param {string} style */
  cross(at, style) {
    const [x, y] = this.pixel(at);
    if (this.holds(at)) this.landmarks.push([x, y]);
    this.path(this.holds(at) ? `M${x - 5} ${y - 5}l10 10m0 -10l-10 10` : "", `line cross ${style}`);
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
}
