// A term's meaning and Chinese name, on tap or focus. hooks.py marks the terms.
import { append } from "../web/dom.js";

const GAP = 8; // pixels from the term, and from the edge of the screen
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {HTMLElement} card @param {HTMLAnchorElement} term */
function fill(card, term) {
  const { name, chinese, meaning, place } = term.dataset;
  card.replaceChildren();
  append(card, "strong", {}, name);
  append(card, "p", { lang: "zh-Hans" }, chinese);
  append(card, "p", {}, meaning);
  append(card, "a", { href: term.href, tabindex: "-1" }, place);
  if (term.matches(":focus-visible"))
    append(card, "small", {}, "Enter follows the link. ← and → move between terms.");
}

/** Below the term, or above it if there is no room. @param {HTMLElement} card @param {Element} term */
function position(card, term) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const furthest = document.documentElement.clientWidth - card.offsetWidth - GAP;
  const fitsBelow = bottom + card.offsetHeight + 2 * GAP <= innerHeight;
  card.style.left = `${scrollX + Math.max(GAP, Math.min(left, furthest))}px`;
  card.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - card.offsetHeight - GAP)}px`;
}

export function explainTerms() {
  const terms = [...document.querySelectorAll("a")].filter((link) => link.matches(".ll-term"));
  if (!terms.length) return;
  const card = document.createElement("div");
  Object.assign(card, { id: "ll-meaning", hidden: true, role: "tooltip" });
  document.body.append(card);
  /** @type {HTMLAnchorElement | undefined} */
  let shown;

  /** @param {HTMLAnchorElement} [term] none closes the card */
  function show(term) {
    shown?.removeAttribute("aria-describedby");
    shown = term;
    card.hidden = !term;
    if (!term) return;
    fill(card, term);
    position(card, term);
    term.setAttribute("aria-describedby", card.id);
  }

  // A main section is one Tab stop, and the arrow keys reach its other terms.
  const sectionOf = (/** @type {Element} */ term) => term.closest("section:has(> h2)");
  terms.forEach((term, k) => {
    if (k === 0 || sectionOf(term) !== sectionOf(terms[k - 1])) term.tabIndex = 0;
    term.addEventListener("focus", () => term.matches(":focus-visible") && show(term));
    term.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      const isEnter = event.detail === 0;
      if (isEnter && shown === term) return;
      event.preventDefault();
      show(shown === term ? undefined : term);
    });
    term.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS) || event.altKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      terms[k + STEPS[event.key]]?.focus();
    });
  });
  for (const kind of ["click", "focusin"])
    document.addEventListener(kind, ({ target }) => {
      if (target instanceof Node && !shown?.contains(target) && !card.contains(target)) show();
    });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show());
  addEventListener("resize", () => shown && position(card, shown));
}
