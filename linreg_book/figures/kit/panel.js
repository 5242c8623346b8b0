// One plot. Each frame calls axes() and then draws its marks, labels and handles.
import { drawAxes } from "./axes.js";
import { append, classes, update } from "../../web/dom.js";
import { Handle } from "./handle.js";
import { drawLabels } from "./labels.js";
import { Marks } from "./marks.js";
import { shortened } from "./text.js";

/** @typedef {import("./scale.js").Axis} Axis */
/**
 * @typedef {object} PanelOptions
 * @property {number} [height]
 * @property {string} [span] "tall" (two rows) or "wide" (every column)
 * @property {Record<string, string | string[]>} [key] under each caption, a style, or a style and a layer
 */

export class Panel extends Marks {
  /**
   * @param {Element} parent
   * @param {string} title
   * @param {string} about
   * @param {PanelOptions} options
   * @param {import("./layers.js").Layers} layers
   */
  constructor(parent, title, about, { height = 270, span = "", key = {} }, layers) {
    /** @type {HTMLElement} */
    const element = append(parent, "div", {
      class: classes(`panel ${span}`),
      role: "group",
      "aria-label": title,
    });
    const head = append(element, "div", { class: "ll-head", "aria-hidden": "true" });
    append(element, "p", { class: "ll-about" }, about);
    super(append(element, "div", { class: "ll-stage", style: `--height:${height}px` }));
    this.element = element;
    this.title = append(head, "div", { class: "ll-title" }, title);
    const legend = append(head, "div", { class: "ll-key" });
    for (const [caption, entry] of Object.entries(key)) {
      const [style, layer] = [entry].flat();
      layers.add(append(legend, "span", { class: classes(style) }, caption), layer);
    }
    /** @type {import("./labels.js").Label[]} */
    this.labels = [];
    /** @type {Handle[]} */
    this.handles = [];
    this.handlesUsed = 0;
  }

  /** Whether there is room only for small type and narrow margins. */
  get compact() {
    return this.width < 240 || this.height < 130;
  }

  measure() {
    // Behind another tab it has no size, but is drawn all the same.
    [this.width, this.height] = [this.stage.clientWidth || 300, this.stage.clientHeight || 200];
  }

  /** @param {Axis} x @param {Axis} y @param {import("./axes.js").AxesOptions} options */
  axes(x, y, options = {}) {
    this.view = JSON.stringify([x, y, options, this.width, this.height]);
    this.frame.unlessUnchanged(this.view, () => {
      [this.x, this.y] = drawAxes(this, x, y, options);
      const [width, height] = [this.x.to - this.x.from, this.y.from - this.y.to];
      const box = { x: this.x.from, y: this.y.to, width, height };
      for (const svg of this.sheets) update(svg, { viewBox: `0 0 ${this.width} ${this.height}` });
      update(this.window, { ...box, viewBox: Object.values(box).join(" ") });
      this.frame.add("rect", { ...box, class: "ll-frame" });
    });
  }

  /**
   * Text beside a point, moved if need be to stay inside the plot and clear of other text.
   * @param {number[]} at
   * @param {string} text
   * @param {string} style may hold "middle" or "end"
   */
  text(at, text, style = "ink", [dx, dy] = [8, -8]) {
    const [x, y] = this.pixel(at);
    this.labels.push({ x: x + dx, y: y + dy, text, style });
  }

  /**
   * Text that names the line it lies on, and so cannot be moved aside. It takes the first of these
   * points that has room, and is left out if none has.
   * @param {number[][]} points
   * @param {string} text
   * @param {string} style
   */
  textOnLine(points, text, style) {
    const places = points.map((point) => this.pixel(point));
    this.labels.push({ x: 0, y: 0, text, style: `middle ${style}`, places });
  }

  /**
   * A remark at the top of the panel, where other text makes way for it.
   * @param {string} text
   */
  remark(text, style = "orange") {
    const x = (this.x.from + this.x.to) / 2;
    this.labels.unshift({ x, y: this.y.to, text, style: `middle ${style}` });
  }

  /**
   * A name in the left margin, level with y.
   * @param {number} y
   * @param {string} text
   */
  rowName(y, text) {
    const size = this.compact || this.height < 220 ? 10 : 12;
    const place = { x: this.x.from - 4, y: this.y.pixel(y) + 4, "font-size": size };
    const name = shortened(text, this.x.from - 5, size);
    this.above.add("text", { ...place, class: "ll-axis ll-end ll-name" }, name);
  }

  /** @param {import("./handle.js").Grip} grip */
  handle(grip) {
    (this.handles[this.handlesUsed++] ??= new Handle(this, grip)).show(grip);
  }

  finish() {
    for (const { element } of this.handles.splice(this.handlesUsed)) element.remove();
    this.handlesUsed = 0;
    drawLabels(this, this.labels.splice(0), this.landmarks.splice(0));
    for (const pool of [this.frame, this.marks, this.above]) pool.finish();
  }
}
