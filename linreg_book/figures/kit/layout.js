// Fit a figure to its screen, so that a control, what it moves and the verdict are seen together.
import { button } from "./controls.js";
import { append, update } from "../../web/dom.js";

/** @typedef {import("./figure.js").Figure} Figure */
/**
 * Where a panel or a sheet goes on a phone.
 * @typedef {object} Place
 * @property {"wide" | "half" | "third"} [phone] its share of a row
 * @property {number} [phoneHeight] in pixels, before all are scaled to fit the screen
 * @property {string} [tab] those with one caption show together; those with none always show
 */

const NARROW = 560;
const SHARES = {
  wide: { columns: 6, height: 200 },
  half: { columns: 3, height: 140 },
  third: { columns: 2, height: 120 },
};
const HEADER = 64; // the site's, which stays on screen, and a little air
const LONG_VERDICT = 104;

export class Layout {
  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {(Place & {element: HTMLElement})[]} */
    this.panels = [];
    /** @type {(Place & {element: HTMLElement})[]} */
    this.sheets = [];
    this.tab = "";
    this.enlarged = false;
    /** What the figure was last fitted to. */
    this.fitted = "";
  }

  /** Once the figure has all its parts. */
  start() {
    this.panels.forEach(({ element, phone, phoneHeight }, k) => {
      const { columns, height } = SHARES[phone ?? (k && this.panels.length > 2 ? "half" : "wide")];
      element.style.setProperty("--phone-columns", String(columns));
      element.style.setProperty("--phone-height", `${phoneHeight ?? height}px`);
    });
    this.addTabs();
  }

  addTabs() {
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

  /** Choose the arrangement for the room there is, and say which it is. */
  arrange() {
    const { root, grid, below, printing } = this.figure;
    root.classList.toggle("ll-printing", printing);
    const [width, height] = [root.offsetWidth, this.enlarged ? root.offsetHeight : 0];
    const beside = this.enlarged && width > Math.max(height, NARROW);
    const narrow = !printing && width < NARROW;
    root.classList.toggle("ll-beside", beside);
    root.classList.toggle("ll-narrow", narrow);
    for (const { element, phone, tab } of this.sheets) {
      const home = narrow && !phone && !tab ? below : grid;
      if (element.parentNode !== home) home.append(element);
    }
    // Not the window's height: that changes as a phone's address bar or keyboard comes and goes.
    return { narrow, beside, room: [width, height, printing, this.tab].join() };
  }

  /** @param {() => void} paint fills in the figure, at whatever size it has */
  draw(paint) {
    const { root, grid, controls, words, readout, printing } = this.figure;
    root.style.removeProperty("--measured");
    root.classList.remove("ll-measured");
    const { narrow, beside, room } = this.arrange();
    const growing = /** @type {HTMLElement[]} */ ([words, readout.parent]);
    if (room !== this.fitted) {
      this.fitted = room;
      for (const part of growing) part.style.minHeight = "";
      root.style.removeProperty("--fit");
      paint(); // labels and sheets take their room first
      const screen = this.enlarged ? root.offsetHeight + HEADER / 2 : innerHeight;
      const verdict = Math.max(LONG_VERDICT, words.offsetHeight);
      const used = () => words.offsetTop - controls.offsetTop + verdict;
      if (beside) this.fit(() => grid.offsetHeight, root.offsetHeight - 20, [0.4, 4]);
      else if (narrow) this.fit(used, screen - HEADER, [0.65, 1.3]);
      else if (!printing) {
        // One that is on screen when the page opens shows its verdict with no scrolling.
        const top = root.getBoundingClientRect().top + scrollY;
        const above = top < screen / 2 ? Math.max(HEADER, top + 20) : HEADER;
        const upToVerdict = () => words.offsetTop + words.offsetHeight;
        if (upToVerdict() > screen - above) this.fit(upToVerdict, screen - above, [0.7, 1]);
      }
    } else {
      // The words may grow but never shrink, or the buttons below would jump about.
      const heights = growing.map((part) => part.offsetHeight);
      growing.forEach((part, k) => (part.style.minHeight = `${heights[k]}px`));
    }
    paint();
    if (printing || this.enlarged) return;
    root.style.setProperty("--measured", `${root.offsetHeight}px`);
    root.classList.add("ll-measured");
  }

  /**
   * Scale the plots' heights, by bisection, until what is used just fits.
   * @param {() => number} used
   * @param {number} room
   * @param {number[]} range
   */
  fit(used, room, [low, high]) {
    const { style } = this.figure.root;
    while (high - low > 0.02) {
      const middle = (low + high) / 2;
      style.setProperty("--fit", String(middle));
      if (used() <= room) low = middle;
      else high = middle;
    }
    style.setProperty("--fit", String(low));
  }
}
