// Sliders, choices and buttons: real form controls, each tied to one key of a figure's state.
import { KEEP_KEYS, append, classes, update } from "../../web/dom.js";
import { format } from "../../web/format.js";
import { refusal } from "./limits.js";
import { numberIn } from "../../notation/numbers.js";

/** @typedef {import("./figure.js").Figure} Figure */

/**
 * @typedef {object} Range
 * @property {number[]} [domain] the two ends
 * @property {boolean} [log]
 * @property {number} [step] on a linear slider
 * @property {number[]} [values] the only values allowed, in place of a domain
 * @property {{at: number, label: string, style: string, layer?: string}[]} [marks] style: a colour, and "before"
 *   to put the label to the left
 * @property {{upTo: number, style: string}[]} [zones] colours along the track
 * @property {"wide" | "half"} [span] how much of a row it takes, if not just what is left
 * @property {() => boolean} [when] hides the slider while it would have no effect
 */

const LOG_STOPS = 400;

/**
 * The slider's stops: how many, the value at each, and the stop for a value.
 * @param {Range} range
 */
function stopsOf({ domain = [0, 1], log, step = 0.01, values }) {
  const [low, high] = domain;
  if (values) {
    return {
      last: values.length - 1,
      value: (/** @type {number} */ stop) => values[stop],
      stop: (/** @type {number} */ value) => nearest(values, value),
    };
  }
  const last = log ? LOG_STOPS : Math.round((high - low) / step);
  return {
    last,
    value: (/** @type {number} */ stop) =>
      Number(
        log
          ? (low * (high / low) ** (stop / last)).toPrecision(3)
          : (low + stop * step).toFixed(10),
      ),
    stop: (/** @type {number} */ value) =>
      log
        ? (last * Math.log(Math.max(value, low) / low)) / Math.log(high / low)
        : (value - low) / step,
  };
}

/**
 * The position of the value closest in ratio.
 * @param {number[]} values
 * @param {number} value
 */
export function nearest(values, value) {
  const gaps = values.map((other) => Math.abs(Math.log((other + 1e-300) / (value + 1e-300))));
  return gaps.indexOf(Math.min(...gaps));
}

/**
 * @param {Figure} figure
 * @param {string} key
 * @param {string | (() => string)} label
 * @param {Range} range
 * @returns {HTMLInputElement}
 */
export function slider(figure, key, label, range, parent = figure.controls) {
  const stops = stopsOf(range);
  /** @param {number} value */
  const percent = (value) => Math.min(100, (100 * stops.stop(value)) / stops.last);
  const box = append(parent, "div", {
    class: classes(`slider ${range.span ?? ""}`),
    "data-setting": key,
  });
  if (parent === figure.controls) figure.layers.add(box, key);
  const name = append(box, "span", { "aria-hidden": "true" });
  const input = append(box, "input", {
    type: "range",
    min: 0,
    max: stops.last,
    name: key,
    ...KEEP_KEYS,
  });
  input.addEventListener("input", () => figure.set({ [key]: stops.value(input.valueAsNumber) }));

  const limit = figure.limits[key];
  // There are only so many rows or steps; Python takes a larger count to mean all of them.
  if (limit.kind === "count") limit.high = Math.min(limit.high, stops.value(stops.last));
  /** The value that the figure draws. */
  const drawn = () => {
    const value = figure.state[key];
    if (limit.kind === "count") return Math.min(value, limit.high);
    return range.values ? stops.value(stops.stop(value)) : value;
  };
  const typed = valueBox(figure, key, drawn, box);
  typed.addEventListener("keydown", ({ key: pressed }) => {
    if (pressed !== "ArrowUp" && pressed !== "ArrowDown") return;
    input.stepUp(pressed === "ArrowUp" ? 1 : -1);
    figure.set({ [key]: stops.value(input.valueAsNumber) });
  });

  if (range.zones) {
    const bands = range.zones.map(({ upTo, style }) => `var(--ll-${style}) 0 ${percent(upTo)}%`);
    input.style.setProperty("--track", `linear-gradient(to right, ${bands.join()})`);
  }
  const ruler = range.marks && append(box, "div", { class: "ll-marks" });
  for (const { at, label, style, layer } of range.marks ?? []) {
    const place = { class: classes(style), style: `left:${percent(at)}%` };
    figure.layers.add(append(ruler, "span", place, label), layer);
  }
  figure.onDraw(() => {
    if (range.when) box.toggleAttribute("hidden", !range.when());
    const value = drawn();
    // Neighbouring stops can round to one value; moving the thumb back would trap the arrow keys.
    if (stops.value(input.valueAsNumber) !== value)
      input.value = String(Math.round(stops.stop(value)));
    const caption = typeof label === "string" ? label : label();
    update(name, {}, caption);
    update(input, { "aria-label": caption, "aria-valuetext": formatValue(value) });
    update(typed, { "aria-label": `${caption}: type a value`, "aria-valuenow": value });
  });
  return input;
}

/**
 * Format a value in full if it is short, as a typed one is, and otherwise round it.
 * @param {number} value
 */
function formatValue(value) {
  const full = format(value, 7);
  return Number(value.toPrecision(7)) === value && full.length <= 8 ? full : format(value, 3);
}

/**
 * A slider's value, in a box where the reader can type another.
 * @param {Figure} figure
 * @param {string} key
 * @param {() => number} drawn
 * @param {HTMLElement} parent
 */
function valueBox(figure, key, drawn, parent) {
  // No inputmode: a phone's number pad has no minus sign and no slash.
  const attributes = { type: "text", autocomplete: "off", enterkeyhint: "done", ...KEEP_KEYS };
  /** @type {HTMLInputElement} */
  const box = append(parent, "input", { class: "ll-value", role: "spinbutton", ...attributes });
  let edited = false;
  function show() {
    const text = document.activeElement === box ? String(drawn()) : formatValue(drawn());
    if (!edited && box.value !== text) box.value = text;
  }
  function accept() {
    if (!edited) return;
    edited = false;
    const value = numberIn(box.value);
    const refused = refusal(figure.limits[key], value);
    if (refused) return figure.notice.tell(`“${box.value}” was not used. ${refused}`, parent);
    figure.set({ [key]: value });
    if (drawn() !== value)
      figure.notice.tell(`The nearest value that was fitted is ${formatValue(drawn())}.`, parent);
  }
  box.addEventListener("input", () => (edited = true));
  box.addEventListener("focus", () => {
    show();
    box.select();
  });
  box.addEventListener("blur", () => {
    accept();
    show();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") accept();
    else if (event.key === "Escape") edited = false;
    show();
  });
  figure.onChange((changes) => (edited &&= !(key in changes)));
  figure.onDraw(show);
  return box;
}

/**
 * @param {Figure} figure
 * @param {string} key
 * @param {string} label
 * @param {Record<string, string>} options captions by value
 */
export function choice(figure, key, label, options, parent = figure.controls) {
  const box = append(parent, "div", {
    class: "ll-choice",
    role: "group",
    "aria-label": label,
    "data-setting": key,
  });
  figure.layers.add(box, key);
  append(box, "span", {}, label);
  const row = append(box, "div");
  for (const [value, caption] of Object.entries(options)) {
    const element = button(figure, caption, () => figure.set({ [key]: value }), row);
    figure.onDraw(() => update(element, { "aria-pressed": String(figure.state[key] === value) }));
  }
}

/**
 * @param {Figure} figure
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
export function button(figure, label, action, parent = figure.buttons) {
  const element = append(parent, "button", { type: "button", ...KEEP_KEYS }, label);
  element.addEventListener("click", action);
  return element;
}
