// Keep the reader's place: the figure when the keyboard enters it, and the sentence that led to it.
import { KEEP_KEYS, append } from "../../web/dom.js";

/** @param {Element} element */
export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const header = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  return top >= header / 2 && bottom <= innerHeight;
}

/** A browser shows only the control that Tab has reached, and not what it moves. @param {HTMLElement} root */
export function showOnEntry(root) {
  root.addEventListener("focusin", ({ target, relatedTarget }) => {
    const isFromOutside = !(relatedTarget instanceof Node && root.contains(relatedTarget));
    if (!(isFromOutside && target instanceof Element && target !== root)) return;
    // A tap on a text box counts as focus-visible too, but the finger is already there.
    if (!target.matches(":focus-visible") || target.matches("[type=text]:hover")) return;
    requestAnimationFrame(() => {
      const parts = [target, ...root.querySelectorAll(".ll-panels, .ll-words")];
      if (parts.every(isInSight)) return;
      root.scrollIntoView({ behavior: "instant" });
      target.scrollIntoView({ behavior: "instant", block: "nearest" });
    });
  });
}

/**
 * Note where a phrase is on the screen.
 * @param {HTMLElement} phrase
 * @returns {() => void} puts it there again, however the page above it has grown
 */
export function placeOf(phrase) {
  const { top } = phrase.getBoundingClientRect();
  return () => {
    phrase.scrollIntoView({ behavior: "instant", block: "center" });
    scrollBy({ top: phrase.getBoundingClientRect().top - top, behavior: "instant" });
    phrase.focus({ preventScroll: true });
  };
}

/** Takes away the last offer. */
let withdraw = () => {};

/** A button, for as long as the figure is in sight. @param {HTMLElement} root @param {(() => void)?} goBack */
export function offerWayBack(root, goBack) {
  withdraw();
  if (!goBack) return;
  const attributes = { type: "button", class: "ll-way-back", ...KEEP_KEYS };
  const button = append(root, "button", attributes, "Back to the text");
  root.prepend(button);
  if (button.showPopover) {
    button.popover = "manual"; // which lifts it out of any section that would clip it
    button.showPopover();
  }
  const sight = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || withdraw());
  sight.observe(root);
  withdraw = () => {
    sight.disconnect();
    button.remove();
  };
  button.addEventListener("click", () => {
    withdraw();
    goBack();
  });
}
