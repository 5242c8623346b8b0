// Fit a figure to its screen, so that a control, what it moves and the verdict are seen together.
//
// The arrangement is chosen from the figure's width, and the styles do the rest. Then every plot's
// height is multiplied by one factor, the CSS variable --fit, until the figure fits its room.
import { append, update } from "../../web/dom.js";
import { button } from "./controls.js";

/** @typedef {import("./figure.js").Figure} Figure */
/**
 * Where a panel or a sheet goes on a phone.
 * @typedef {object} Place
 * @property {"wide" | "half" | "third"} [phone] its share of a row
 * @property {number} [phoneHeight] in pixels, before all are scaled to fit the screen
 * @property {string} [layer] the name by which the text introduces it
 * @property {string} [tab] those with one caption show together; those with none always show
 */
/**
 * "stacked" is the usual arrangement, and "narrow" a phone's. "beside" fills a screen, with the
 * controls next to the plots. "pinned" stands next to the text, and "docked" is one panel above it.
 * @typedef {"stacked" | "narrow" | "beside" | "pinned" | "docked"} Arrangement
 */
/** @typedef {Place & {element: HTMLElement, span?: string}} Part */

const NARROW_BELOW = 560; // pixels of width
// A phone's row of panels has six columns.
const PHONE_SIZES = {
  wide: { columns: 6, height: 200 },
  half: { columns: 3, height: 140 },
  third: { columns: 2, height: 120 },
};
const HEADER_HEIGHT = 64; // the site's header stays on screen, and this includes a little space
const MARGIN = 20;
const LONG_VERDICT_HEIGHT = 104; // kept free on a phone, where a later verdict may need more lines
/** How far the plots may shrink or grow. @type {Record<Arrangement, number[]>} */
const SCALE_RANGES = {
  stacked: [0.7, 1],
  narrow: [0.65, 1.3],
  beside: [0.4, 4],
  pinned: [0.45, 1.7],
  docked: [0.45, 1.4],
};
const ALONE_SCALE_RANGE = [0.5, 1.6];
const DOCKED_CONTROLS = 2;
const SCALE_TOLERANCE = 0.02;

export class Layout {
  /** The room that the plots were last scaled for. They are scaled again when it changes. */
  #fittedTo = "";

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {Part[]} */
    this.panels = [];
    /** @type {Part[]} */
    this.sheets = [];
    this.tab = "";
    this.enlarged = false;
  }

  /** Where the page's styles have put the figure: "beside" the text, "above" it, or "" in it. */
  place() {
    const { root, printing } = this.figure;
    return printing ? "" : getComputedStyle(root).getPropertyValue("--ll-place").trim();
  }

  /** Add the buttons that choose between tabbed panels, which only a phone shows. */
  start() {
    const tabbed = [...this.panels, ...this.sheets].filter(({ tab }) => tab);
    if (!tabbed.length) return;
    const { figure } = this;
    const bar = append(figure.grid, "div", { class: "ll-tabs", role: "group" });
    tabbed[0].element.before(update(bar, { "aria-label": "Panels to show" }));
    const captions = [...new Set(tabbed.map(({ tab }) => String(tab)))];
    /** @param {string} caption */
    const choose = (caption) => {
      this.tab = caption;
      for (const { element, tab } of tabbed)
        element.classList.toggle("ll-other-tab", tab !== caption);
      buttons.forEach((one, k) => update(one, { "aria-pressed": String(captions[k] === caption) }));
      figure.resized();
    };
    const buttons = captions.map((caption) => button(figure, caption, () => choose(caption), bar));
    choose(captions[0]);
  }

  /** Lay the figure out, and paint it. @param {() => void} paint draws it at its present size */
  draw(paint) {
    const { root, printing } = this.figure;
    root.style.removeProperty("--measured");
    root.classList.remove("ll-measured");
    root.classList.toggle("ll-printing", printing);

    // The window's height is left out, since it changes as a phone's keyboard comes and goes.
    const [width, height] = [root.offsetWidth, this.enlarged ? root.offsetHeight : 0];
    const arrangement = this.#arrange(width, height);
    const limit = getComputedStyle(root).maxHeight;
    const room = [width, height, limit, printing, this.tab, this.#placeParts(arrangement)].join();
    const isNewRoom = room !== this.#fittedTo;
    this.#fittedTo = room;
    this.#holdTextHeights(!isNewRoom);
    if (isNewRoom) {
      root.style.removeProperty("--fit");
      paint(); // the labels and sheets take their space first
      this.#scalePlots(arrangement);
    }
    paint();

    // With its height fixed, a drag makes the browser lay out the figure and not the whole page.
    if (printing || this.enlarged) return;
    root.style.setProperty("--measured", `${root.offsetHeight}px`);
    root.classList.add("ll-measured");
  }

  /** Choose an arrangement and apply it. @param {number} width @param {number} height */
  #arrange(width, height) {
    const { root, grid, below, printing } = this.figure;
    /** @type {Arrangement} */
    let arrangement = "stacked";
    if (width < NARROW_BELOW && !printing) arrangement = "narrow";
    if (width > Math.max(height, NARROW_BELOW) && this.enlarged) arrangement = "beside";
    if (this.place()) arrangement = this.place() === "beside" ? "pinned" : "docked";
    root.classList.toggle("ll-beside", arrangement === "beside");
    root.classList.toggle("ll-pinned", arrangement === "pinned");
    root.classList.toggle("ll-one-panel", arrangement === "docked");
    root.classList.toggle("ll-narrow", arrangement === "narrow" || arrangement === "docked");
    for (const { element, phone, tab } of this.sheets) {
      const hasPhonePlace = Boolean(phone || tab);
      const parent = arrangement === "narrow" && !hasPhonePlace ? below : grid;
      if (element.parentNode !== parent) parent.append(element);
    }
    return arrangement;
  }

  /**
   * Share the grid among the panels that are showing.
   * @param {Arrangement} arrangement
   * @returns {string} changes whenever the figure's parts do
   */
  #placeParts(arrangement) {
    const { root, layers } = this.figure;
    const showing = this.panels.filter(({ layer = "" }) => layers.has(layer));
    const hasMain = showing[0]?.span === "tall";
    showing.forEach(({ element, phone, phoneHeight }, k) => {
      const usual = k > 0 && showing.length > 2 ? "half" : "wide";
      const size = PHONE_SIZES[(showing.length === this.panels.length && phone) || usual];
      element.style.setProperty("--phone-columns", String(size.columns));
      element.style.setProperty("--phone-height", `${phoneHeight ?? size.height}px`);
    });
    root.dataset.panels = String(showing.length);
    root.classList.toggle("ll-has-main", hasMain);
    root.style.setProperty("--side-panels", String(Math.max(1, showing.length - 1)));
    const parts = [layers.isPartial && layers.names, root.matches(".ll-docked")];
    return String(arrangement === "docked" ? [...parts, this.#chooseForDock()] : parts);
  }

  /** A dock has room for one panel, and for the controls of the settings that the phrase names. */
  #chooseForDock() {
    const { root, layers, dock, controls } = this.figure;
    const parts = [...this.panels, ...this.sheets].filter(({ layer = "" }) => layers.has(layer));
    // First comes the panel that the text named last, or else the one that a phone shows largest.
    /** @param {Part} part */
    const merit = ({ layer = "", phone }) =>
      layers.names?.indexOf(layer) ?? Number(phone === "wide" && layer !== "sheets");
    const merits = parts.map(merit);
    const chosen = (merits.indexOf(Math.max(...merits)) + dock.turns) % parts.length;
    parts.forEach(({ element }, k) => element.classList.toggle("ll-not-docked", k !== chosen));
    root.classList.toggle("ll-has-more", parts.length > 1);

    const all = [...controls.querySelectorAll("[data-setting]:not([hidden])")];
    const named = all.filter((one) => dock.keys.includes(String(one.getAttribute("data-setting"))));
    const kept = named.length ? named.slice(0, DOCKED_CONTROLS) : all.slice(0, 1);
    for (const one of all) one.classList.toggle("ll-not-docked", !kept.includes(one));
    return [chosen, dock.keys].join();
  }

  /**
   * Let the verdict and the readouts grow but not shrink, or the buttons below would jump about.
   * @param {boolean} hold false releases them
   */
  #holdTextHeights(hold) {
    const parts = /** @type {HTMLElement[]} */ ([this.figure.words, this.figure.readout.parent]);
    const heights = parts.map((part) => (hold ? `${part.offsetHeight}px` : ""));
    parts.forEach((part, k) => (part.style.minHeight = heights[k]));
  }

  /** @param {Arrangement} arrangement */
  #scalePlots(arrangement) {
    const { root, grid, controls, words, readout, layers, printing } = this.figure;
    const range = SCALE_RANGES[arrangement];
    const screen = this.enlarged ? root.offsetHeight + HEADER_HEIGHT / 2 : innerHeight;

    const limit = parseFloat(getComputedStyle(root).maxHeight);
    const bottomOf = (/** @type {HTMLElement} */ part) => part.offsetTop + part.offsetHeight;
    const last = /** @type {HTMLElement} */ (root.querySelector(".ll-note") ?? this.figure.base);

    if (arrangement === "pinned") {
      this.#bisect(() => bottomOf(last), limit - MARGIN, range);
    } else if (arrangement === "docked") {
      // A few readouts fit as well. A whole figure's are reached by scrolling the dock.
      const text = layers.isPartial ? /** @type {HTMLElement} */ (readout.parent) : words;
      const isSideBySide = grid.offsetWidth < 0.75 * root.offsetWidth;
      this.#bisect(() => bottomOf(isSideBySide ? grid : text), limit - MARGIN / 2, range);
    } else if (arrangement === "beside") {
      this.#bisect(() => grid.offsetHeight, root.offsetHeight - MARGIN, range);
    } else if (root.closest(".ll-alone") && !this.enlarged && !printing) {
      // The whole figure fills its iframe, above the line that links to the book.
      this.#bisect(() => bottomOf(last), screen - 2.5 * MARGIN, ALONE_SCALE_RANGE);
    } else if (arrangement === "narrow") {
      const verdictHeight = Math.max(LONG_VERDICT_HEIGHT, words.offsetHeight);
      const controlsToVerdict = () => words.offsetTop - controls.offsetTop + verdictHeight;
      this.#bisect(controlsToVerdict, screen - HEADER_HEIGHT, range);
    } else if (!printing) {
      // A figure that is on screen when the page opens should show its verdict with no scrolling.
      const top = root.getBoundingClientRect().top + scrollY;
      const isOnFirstScreen = top < screen / 2;
      const available = screen - Math.max(HEADER_HEIGHT, isOnFirstScreen ? top + MARGIN : 0);
      if (bottomOf(words) > available) this.#bisect(() => bottomOf(words), available, range);
    }
  }

  /**
   * Set --fit to the largest scale in the range at which the measured height is available.
   * @param {() => number} measure
   * @param {number} available
   * @param {number[]} range
   */
  #bisect(measure, available, [low, high]) {
    const { style } = this.figure.root;
    while (high - low > SCALE_TOLERANCE) {
      const middle = (low + high) / 2;
      style.setProperty("--fit", String(middle));
      if (measure() <= available) low = middle;
      else high = middle;
    }
    style.setProperty("--fit", String(low));
  }
}
