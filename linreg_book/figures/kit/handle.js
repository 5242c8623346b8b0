// A point that the reader can move by mouse, finger or arrow keys.
import { KEEP_KEYS, append, classes, update } from "../../web/dom.js";
import { format } from "../../web/format.js";

/**
 * @typedef {object} Grip
 * @property {string} label what it moves, for screen readers and as a tooltip
 * @property {number[]} at
 * @property {(point: number[]) => void} move
 * @property {string} [style] a colour, and "solid" for a data point
 * @property {"x" | "y"} [only] the one direction it moves in
 * @property {number} [snap] the grid it stays on, in data units
 * @property {{degrees: number, step: (way: number) => void}} [dial] for one that goes round a
 *   circle: its angle, and what an arrow key does, with +1 for anticlockwise
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handle {
  /** @param {import("./panel.js").Panel} panel @param {Grip} grip */
  constructor(panel, grip) {
    this.panel = panel;
    this.grip = grip;
    /**
     * HTML rather than SVG, where touch-action would be ignored.
     * @type {HTMLElement}
     */
    this.element = append(panel.stage, "div", { role: "slider", tabindex: 0, ...KEEP_KEYS });
    this.element.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      const handle = this.nearestTo(event);
      const [x, y] = handle.pixel();
      drag(handle.element, event, (dx, dy) => handle.moveTo(x + dx, y + dy));
      handle.element.focus({ preventScroll: true });
    });
    // Otherwise the focus would go to the handle on top, and not to the nearest one.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * Handles are larger than they look, so the one on top may not be the one meant.
   * @param {PointerEvent} event
   * @returns {Handle}
   */
  nearestTo({ clientX, clientY }) {
    /** @param {Handle} handle */
    const distance = ({ element }) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return this.panel.handles.reduce((a, b) => (distance(b) < distance(a) ? b : a), this);
  }

  /** Where it is drawn: at its point, or at the nearest edge if that is out of view. */
  pixel() {
    const { x, y } = this.panel;
    const [px, py] = this.panel.pixel(this.grip.at);
    return [x.pixel(x.value(px)), y.pixel(y.value(py))];
  }

  /** @param {Grip} grip */
  show(grip) {
    this.grip = grip;
    const [x, y] = this.pixel();
    const along = grip.only === "y" ? 1 : 0;
    const [low, high] = grip.dial ? [0, 360] : (along ? this.panel.y : this.panel.x).axis.domain;
    const now = grip.dial?.degrees ?? grip.at[along];
    const spoken = grip.only || grip.dial ? [now] : grip.at;
    update(this.element, {
      class: classes(`handle ${grip.style ?? "blue"}`),
      style: `left:${(100 * x) / this.panel.width}%;top:${(100 * y) / this.panel.height}%`,
      title: grip.label,
      "aria-label": `${grip.label}. Move with the arrow keys.`,
      "aria-valuemin": low,
      "aria-valuemax": high,
      "aria-valuenow": now,
      "aria-valuetext": spoken.map((value) => format(value, 3)).join(", "),
    });
  }

  /** @param {number} px @param {number} py */
  moveTo(px, py) {
    const { at, only, snap, move } = this.grip;
    const free = [this.panel.x.value(px), this.panel.y.value(py)];
    const [x, y] = free.map((value) =>
      snap ? Number((Math.round(value / snap) * snap).toPrecision(12)) : value,
    );
    this.grip.at = [only === "y" ? at[0] : x, only === "x" ? at[1] : y];
    move(this.grip.at);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const { only, snap, dial } = this.grip;
    let [dx, dy] = ARROWS[event.key];
    if (dial) return dial.step(dx - dy);
    if (only) [dx, dy] = only === "x" ? [dx - dy, 0] : [0, dy - dx];
    const [stepX, stepY] = [this.panel.x, this.panel.y].map((scale) =>
      snap ? Math.abs(scale.pixel(snap) - scale.pixel(0)) : event.shiftKey ? 1 : 6,
    );
    const [x, y] = this.pixel();
    this.moveTo(x + dx * stepX, y + dy * stepY);
  }
}

/**
 * Follow a pointer until it lifts, reporting how far it has come.
 * @param {HTMLElement} element
 * @param {PointerEvent} start
 * @param {(dx: number, dy: number) => void} follow
 */
export function drag(element, start, follow) {
  const zoom = element.getBoundingClientRect().width / element.offsetWidth; // when enlarged
  element.setPointerCapture(start.pointerId);
  element.onpointermove = (event) => {
    if (event.pointerId !== start.pointerId) return;
    follow((event.clientX - start.clientX) / zoom, (event.clientY - start.clientY) / zoom);
  };
  element.addEventListener("lostpointercapture", () => (element.onpointermove = null), {
    once: true,
  });
}
