// From data to pixels, and where the ticks go.
import { spaced } from "../../web/vectors.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number[]} domain
 * @property {boolean} [log]
 * @property {number[]} [ticks] in place of the automatic ones
 */

export class Scale {
  /** @param {Axis} axis @param {number} from @param {number} to pixels */
  constructor(axis, from, to) {
    this.axis = axis;
    this.from = from;
    this.to = to;
    const ends = axis.log ? axis.domain.map(Math.log10) : axis.domain;
    this.low = ends[0];
    this.high = ends[1];
  }

  /** @param {number} value */
  pixel(value) {
    const place = this.axis.log ? Math.log10(Math.max(value, 1e-300)) : value;
    return this.from + ((place - this.low) / (this.high - this.low)) * (this.to - this.from);
  }

  /**
   * The value at a pixel, kept inside the domain.
   * @param {number} pixel
   */
  value(pixel) {
    const share = Math.min(1, Math.max(0, (pixel - this.from) / (this.to - this.from)));
    const place = this.low + share * (this.high - this.low);
    return this.axis.log ? 10 ** place : place;
  }

  /**
   * Round values `gap` pixels apart or more; closer, if that would leave fewer than two.
   * @param {number} gap
   */
  ticks(gap) {
    if (this.axis.ticks) return this.axis.ticks;
    let found = this.roundValues(gap);
    for (const share of [0.75, 0.5, 0.3])
      if (found.length < 2) found = this.roundValues(share * gap);
    return found;
  }

  /** @param {number} gap @returns {number[]} */
  roundValues(gap) {
    const least = ((this.high - this.low) * gap) / Math.abs(this.to - this.from);
    const unit = 10 ** Math.floor(Math.log10(least));
    const round = [1, 2, 5, 10].map((k) => k * unit).find((size) => size >= least) ?? unit;
    if (this.axis.log && this.high - this.low < 1.5) {
      return new Scale({ ...this.axis, log: false }, this.from, this.to).roundValues(gap * 1.2);
    }
    const step = this.axis.log ? Math.ceil(least) : round;
    const [first, last] = [Math.ceil(this.low / step - 1e-9), Math.floor(this.high / step + 1e-9)];
    const places = last < first ? [] : spaced(first, last, last - first + 1);
    return places.map((k) => (this.axis.log ? 10 ** (k * step) : Math.round(k) * step));
  }
}

/**
 * The range of some values, with room on both sides.
 * @param {number[]} values
 */
export function padded(values, room = 0.08) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low || Math.abs(high) || 1) * room;
  return [low - margin, high + margin];
}
