// Keep a figure in sight of the phrase that has just set it. If it is far away, it is docked: fixed
// to the window, above the text or beside it, until it is closed. styles/dock.css says where.
import { unfold } from "../../web/dom.js";
import { button } from "./controls.js";
import { isInSight } from "./place.js";

/** @typedef {import("./figure.js").Figure} Figure */

const CLEARANCE = 56; // pixels between the dock and a phrase, which leave its sentence readable

/** Only one figure is docked at a time. @type {Dock | null} */
let current = null;

/** Make a change, and scroll so that an element stays where it was. @param {Element} anchor @param {() => void} change */
function keepingStill(anchor, change) {
  const before = anchor.getBoundingClientRect().top;
  change();
  scrollBy({ top: anchor.getBoundingClientRect().top - before, behavior: "instant" });
}

/** If two elements fit the window together, scroll no further than it takes. @param {Element[]} both */
function scrollToShowBoth(...both) {
  const boxes = both.map((element) => element.getBoundingClientRect());
  const tooLow = Math.max(...boxes.map(({ bottom }) => bottom)) - innerHeight + CLEARANCE;
  const headroom = Math.min(...boxes.map(({ top }) => top)) - 2 * CLEARANCE;
  if (tooLow > headroom) return;
  scrollBy({ top: Math.max(tooLow, Math.min(headroom, 0)), behavior: "instant" });
}

export class Dock {
  /** The phrase that called the figure up. @type {HTMLElement | null} */
  phrase = null;
  /** The settings that the phrase names, whose controls the dock shows. @type {string[]} */
  keys = [];
  /** How many times the reader has asked for the next panel. */
  turns = 0;

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
  }

  start() {
    const { figure } = this;
    const next = () => {
      this.turns++;
      figure.resized();
    };
    button(figure, "Next panel", next, figure.tools).classList.add("ll-next-panel");
    button(figure, "Close", () => this.close(), figure.tools).classList.add("ll-undock");
  }

  /**
   * @param {HTMLElement} phrase
   * @param {string[]} keys
   * @param {boolean} byKeyboard the focus then goes to a figure that is docked, and Esc returns it
   */
  showWith(phrase, keys, byKeyboard) {
    const { root, grid } = this.figure;
    this.keys = keys;
    if (this.figure.layers.names) this.turns = 0; // the text has chosen a panel
    keepingStill(phrase, () => {
      if (current !== this) current?.close(phrase);
      root.dispatchEvent(new Event("ll-reveal", { bubbles: true })); // a cell may be hiding it
      unfold(root);
      this.figure.draw();
    });
    if (current !== this && !this.figure.layout.place()) scrollToShowBoth(phrase, grid);
    if (current === this || !isInSight(grid)) {
      this.phrase = phrase;
      keepingStill(phrase, () => this.#setDocked(true));
      this.#clear(phrase);
      if (byKeyboard) root.focus({ preventScroll: true });
    }
  }

  /** @param {Element | null} [anchor] what must not move; by default, the text that is in sight */
  close(anchor = this.#textInSight()) {
    if (current !== this) return;
    const { root } = this.figure;
    const hadFocus = root.contains(document.activeElement);
    keepingStill(anchor ?? document.body, () => this.#setDocked(false));
    root.dispatchEvent(new Event("ll-undocked"));
    keepingStill(anchor ?? document.body, () => this.figure.draw());
    if (hadFocus) this.phrase?.focus({ preventScroll: true });
    this.phrase = null;
  }

  /** @param {boolean} isDocked */
  #setDocked(isDocked) {
    const { root } = this.figure;
    const page = document.documentElement;
    current = isDocked ? this : null;
    root.classList.toggle("ll-docked", isDocked);
    page.classList.toggle("ll-has-dock", isDocked);
    this.figure.draw();
    // Neither the top of the page, nor the target of a link or the Tab key, may lie underneath it.
    const isAbove = isDocked && this.coversText();
    page.style.scrollPaddingTop = isAbove ? `${this.bottom() + 8}px` : "";
    document.body.style.paddingTop = isAbove ? `${root.offsetHeight}px` : "";
  }

  bottom() {
    return this.figure.root.getBoundingClientRect().bottom;
  }

  coversText() {
    return this.figure.root.getBoundingClientRect().left < innerWidth / 3;
  }

  /** Scroll the phrase out from underneath the dock. @param {Element} phrase */
  #clear(phrase) {
    if (!this.coversText()) return;
    const overlap = this.bottom() + CLEARANCE - phrase.getBoundingClientRect().top;
    if (overlap > 0) scrollBy({ top: -overlap, behavior: "instant" });
  }

  #textInSight() {
    const box = this.phrase?.getBoundingClientRect();
    if (box && box.bottom > 0 && box.top < innerHeight) return this.phrase;
    const spots = [0.9, 0.85, 0.8].map((y) =>
      document.elementFromPoint(innerWidth / 3, y * innerHeight),
    );
    return spots.find((spot) => spot && !spot.contains(this.figure.root)) ?? null;
  }
}

addEventListener("keydown", ({ key, target }) => {
  const isTyping = target instanceof Element && target.closest("[type=text], .ll-code-box");
  if (key === "Escape" && !isTyping) current?.close();
});
addEventListener("beforeprint", () => current?.close());
