// A figure's skeleton and its loop: state changes, and the next frame redraws everything.
import { button } from "./controls.js";
import { append, classes, unfold } from "../../web/dom.js";
import { Dock } from "./dock.js";
import { enlargeButton } from "./enlarge.js";
import { format } from "../../web/format.js";
import { Layers } from "./layers.js";
import { Layout } from "./layout.js";
import { connectLinks } from "./links.js";
import { Notice } from "./notice.js";
import { Panel } from "./panel.js";
import { jumpTo, showOnEntry } from "./place.js";
import { ElementPool } from "./pool.js";
import { FONT, forgetWidths } from "./text.js";

/** @typedef {Record<string, any>} State */
/** @typedef {import("./layout.js").Place} Place */
/**
 * A number; a word; or null, where the reader's position leaves no answer.
 * @typedef {number | string | null} Shown
 */

const NUMBER = /(−?\d(?:[\d,.]*\d)?(?:×10)?[⁻⁰¹²³⁴-⁹]*%?)/;

export class Figure {
  /**
   * @param {HTMLElement} root
   * @param {any} data what Python computed; it never changes
   * @param {State} state what the reader's hand changes
   * @param {(changes: State) => void} save tells Python, if it is there
   */
  constructor(root, data, state, save) {
    this.root = root;
    this.data = data;
    this.state = state;
    this.initial = structuredClone(state);
    /** @type {Record<string, import("./limits.js").Limit>} */
    this.limits = structuredClone(data.limits ?? {});
    this.save = save;
    root.replaceChildren();
    root.classList.add("ll-figure", "tex2jax_ignore", "mathjax_ignore");
    root.style.fontFamily = FONT;
    root.tabIndex = -1;
    root.setAttribute("role", "group");
    root.setAttribute("aria-label", `Live figure: ${data.description}`);
    /** @param {string} name @returns {HTMLElement} */
    const part = (name) => append(root, "div", { class: classes(name) });
    this.controls = part("controls");
    this.buttons = part("buttons");
    this.grid = part("panels");
    this.footer = part("footer");
    this.words = append(root, "p", { class: "ll-words", "aria-live": "polite" });
    this.sentence = new ElementPool(this.words);
    this.below = part("below");
    this.base = part("base");
    this.readout = new ElementPool(append(this.base, "div", { class: "ll-numbers" }));
    /** @type {HTMLElement} */
    this.tools = append(this.base, "div", { class: "ll-tools" });
    if (data.note) append(root, "p", { class: "ll-note" }, data.note);
    this.notice = new Notice(root);
    this.layout = new Layout(this);
    this.dock = new Dock(this);
    this.layers = new Layers(this);
    this.layers.add(this.buttons, "buttons");
    /** The layers that the text has reached at a phrase. cues.js knows. @type {(phrase: Element) => string[]} */
    this.layersFor = () => [];

    /** @type {Panel[]} */
    this.panels = [];
    this.pools = [this.sentence, this.readout];
    /** @type {(() => void)[]} */
    this.painters = [];
    /** @type {((changes: State) => void)[]} */
    this.listeners = [];
    /** @type {((changes: State) => void)[]} */
    this.rules = [];
    this.visible = this.printing = false;
    this.stale = true;
    this.isMeasured = false;
    this.frame = 0;
  }

  /** Start drawing, but only while on screen. Returns a function that stops for good. */
  start(inNotebook = false) {
    const stopped = new AbortController();
    const { signal } = stopped;
    this.layout.start();
    button(this, "Reset", () => this.set(structuredClone(this.initial)), this.tools);
    this.layers.start();
    enlargeButton(this);
    const sight = new IntersectionObserver(
      (entries) => {
        this.visible = entries[entries.length - 1].isIntersecting;
        if (this.stale) this.requestDraw();
      },
      { rootMargin: "200px" },
    );
    const size = new ResizeObserver(() => this.resized());
    /** @param {Event} event */
    const print = ({ type }) => {
      this.printing = type === "beforeprint";
      this.draw();
    };
    sight.observe(this.root);
    for (const part of [this.root, ...this.root.children]) size.observe(part);
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, print, { signal });
    // A pinned figure fills the window's height, and labels are placed by their widths in the font.
    addEventListener("resize", () => this.layout.place() && this.resized(), { signal });
    document.fonts.addEventListener("loadingdone", (event) => this.#useNewFonts(event), { signal });
    showOnEntry(this.root);
    connectLinks(this, inNotebook, signal);
    this.dock.start();
    return () => {
      this.visible = false;
      sight.disconnect();
      size.disconnect();
      stopped.abort();
    };
  }

  /** @param {FontFaceSetLoadEvent} event */
  #useNewFonts({ fontfaces }) {
    const { fontFamily } = getComputedStyle(this.root);
    if (!fontfaces.some(({ family }) => fontFamily.includes(family))) return;
    forgetWidths();
    this.resized();
  }

  /** Bring the figure into view, and the keyboard with it. */
  reveal() {
    // In an iframe, this would scroll the lecturer's page and take its focus.
    if (this.root.closest(".ll-alone")) return;
    this.root.dispatchEvent(new Event("ll-reveal", { bubbles: true })); // a cell may be hiding it
    this.dock.close();
    unfold(this.root);
    this.draw();
    // A pinned figure travels with the reader, so its place is the start of its rail.
    jumpTo(this.root.closest(".ll-rail") ?? this.root);
    this.root.focus({ preventScroll: true });
  }

  /**
   * A change by the reader.
   * @param {State} changes
   */
  set(changes) {
    changes = { ...changes };
    for (const rule of this.rules) rule(changes);
    this.notice.clear();
    this.receive(changes);
    this.save(changes);
  }

  /**
   * A change from anywhere.
   * @param {State} changes
   */
  receive(changes) {
    Object.assign(this.state, changes);
    for (const listener of this.listeners) listener(changes);
    this.requestDraw();
  }

  /** @param {(changes: State) => void} rule may add to a change by the reader, before it is made */
  onSet(rule) {
    this.rules.push(rule);
  }

  /** @param {(changes: State) => void} listener */
  onChange(listener) {
    this.listeners.push(listener);
  }

  /** @param {() => void} painter called every frame @param {boolean} first before all the others */
  onDraw(painter, first = false) {
    this.painters.splice(first ? 0 : this.painters.length, 0, painter);
  }

  resized() {
    this.isMeasured = false;
    this.requestDraw();
  }

  requestDraw() {
    this.stale = true;
    if (!this.visible || this.frame) return;
    this.frame = requestAnimationFrame(() => {
      this.frame = 0;
      if (this.isMeasured) this.paint();
      else this.draw();
    });
  }

  /** Measure, and paint. Measuring makes the browser lay out the page, so a drag does without. */
  draw() {
    if (!this.root.clientWidth) return; // folded away; the resize observer will call again
    this.root.dataset.drawn = "";
    this.isMeasured = true;
    this.layers.apply();
    this.layout.draw(() => {
      for (const panel of this.panels) panel.measure();
      this.paint();
    });
  }

  paint() {
    this.stale = false;
    this.sentence.reclaim();
    try {
      for (const painter of this.painters) painter();
    } finally {
      for (const part of [...this.panels, ...this.pools]) part.finish();
    }
  }

  /**
   * @param {string} title
   * @param {string} about a sentence for those who cannot see it
   * @param {import("./panel.js").PanelOptions & Place} options
   */
  panel(title, about, options = {}) {
    const panel = new Panel(this.grid, title, about, options, this.layers);
    const { layer = `panel-${this.panels.length + 1}` } = options;
    this.panels.push(panel);
    this.layers.add(panel.element, layer);
    this.layout.panels.push({ ...options, layer, element: panel.element });
    return panel;
  }

  /**
   * A full-width place among the panels for tables and formulas.
   * @param {string} style
   * @param {Place} place without one, it goes below the verdict on a phone
   */
  sheet(style, place = {}) {
    const element = append(this.grid, "div", { class: classes(`wide ${style}`) });
    const pool = new ElementPool(element);
    this.layers.add(element, "sheets");
    this.layout.sheets.push({ ...place, layer: "sheets", element });
    this.pools.push(pool);
    return pool;
  }

  /**
   * What is happening, in plain words.
   * @param {string} headline
   * @param {string} text
   */
  say(headline, text, colour = "ink") {
    this.sentence.add("strong", { class: classes(colour) }, `${headline} `);
    // Numbers stand apart, so that a drag leaves the words, and their translation, alone.
    text.split(NUMBER).forEach((part, k) => {
      if (part) this.sentence.add("span", k % 2 ? { translate: "no" } : {}, part);
    });
  }

  /**
   * Show a number. The browser tests look it up by `name`.
   * @param {string} name
   * @param {string} label
   * @param {Shown} value
   */
  number(name, label, value, layer = "numbers") {
    const pair = this.readout.nest("div", { class: this.layers.has(layer) ? "" : "ll-off" });
    pair.add("span", {}, label);
    pair.add("b", { "data-number": name, translate: "no" }, shown(value));
  }
}

/** @param {Shown} value */
export function shown(value) {
  return typeof value === "number" ? format(value) : (value ?? "—");
}
