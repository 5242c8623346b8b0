// Bring a figure into sight, for a link and for the keyboard.
import { precedes } from "../../web/dom.js";

/** @param {Element} element */
export function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const header = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  return top >= header / 2 && bottom <= innerHeight;
}

/**
 * Scroll an element to the top. The sections above it are laid out first, since a browser does not
 * always make up for their growth just after a jump.
 * @param {Element} element
 */
export function jumpTo(element) {
  for (const section of element.closest("article")?.querySelectorAll("section") ?? [])
    if (precedes(section, element)) section.style.contentVisibility = "visible";
  element.scrollIntoView({ behavior: "instant" });
}

/** A browser shows only the control that Tab has reached, and not what it moves. @param {HTMLElement} root */
export function showOnEntry(root) {
  root.addEventListener("focusin", ({ target, relatedTarget }) => {
    const isFromOutside = !(relatedTarget instanceof Node && root.contains(relatedTarget));
    if (root.matches(".ll-docked")) return;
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
