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
 * @property {string} [tab] those with one caption show together; those with none always show
 */
/**
 * "stacked" is the usual one, "narrow" a phone's, and "beside" puts the controls next to the plots.
 * @typedef {"stacked" | "narrow" | "beside"} Arrangement
 */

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
const SCALE_RANGES = { stacked: [0.7, 1], narrow: [0.65, 1.3], beside: [0.4, 4] };
const SCALE_TOLERANCE = 0.02;

export class Layout {
  /** The room that the plots were last scaled for. They are scaled again when it changes. */
  #fittedTo = "";

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {(Place & {element: HTMLElement})[]} */
    this.panels = [];
    /** @type {(Place & {element: HTMLElement})[]} */
    this.sheets = [];
    this.tab = "";
    this.enlarged = false;
  }

  /** Give each panel its size on a phone. Call this once the figure has all its parts. */
  start() {
    this.panels.forEach(({ element, phone, phoneHeight }, k) => {
      const isSidePanel = k > 0 && this.panels.length > 2;
      const { columns, height } = PHONE_SIZES[phone ?? (isSidePanel ? "half" : "wide")];
      element.style.setProperty("--phone-columns", String(columns));
      element.style.setProperty("--phone-height", `${phoneHeight ?? height}px`);
    });
    this.#addTabs();
  }

  /** Add the buttons that choose between tabbed panels, which only a phone shows. */
  #addTabs() {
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
    const room = [width, height, printing, this.tab].join();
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
    root.classList.toggle("ll-beside", arrangement === "beside");
    root.classList.toggle("ll-narrow", arrangement === "narrow");
    for (const { element, phone, tab } of this.sheets) {
      const hasPhonePlace = Boolean(phone || tab);
      const parent = arrangement === "narrow" && !hasPhonePlace ? below : grid;
      if (element.parentNode !== parent) parent.append(element);
    }
    return arrangement;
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
    const { root, grid, controls, words, printing } = this.figure;
    const range = SCALE_RANGES[arrangement];
    const screen = this.enlarged ? root.offsetHeight + HEADER_HEIGHT / 2 : innerHeight;

    if (arrangement === "beside") {
      this.#bisect(() => grid.offsetHeight, root.offsetHeight - MARGIN, range);
    } else if (arrangement === "narrow") {
      const verdictHeight = Math.max(LONG_VERDICT_HEIGHT, words.offsetHeight);
      const controlsToVerdict = () => words.offsetTop - controls.offsetTop + verdictHeight;
      this.#bisect(controlsToVerdict, screen - HEADER_HEIGHT, range);
    } else if (!printing) {
      // A figure that is on screen when the page opens should show its verdict with no scrolling.
      const top = root.getBoundingClientRect().top + scrollY;
      const isOnFirstScreen = top < screen / 2;
      const available = screen - Math.max(HEADER_HEIGHT, isOnFirstScreen ? top + MARGIN : 0);
      const topToVerdict = () => words.offsetTop + words.offsetHeight;
      if (topToVerdict() > available) this.#bisect(topToVerdict, available, range);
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
