// Open a folded passage for a link that leads into it, and for the printer.
import { unfold } from "../../web/dom.js";

/** @param {string} fragment such as "#weight-decay" */
function openAt(fragment) {
  const target = document.getElementById(fragment.slice(1));
  if (!target) return;
  // A folded section's heading stands outside its fold.
  const ownFold = target.querySelector(":scope > :is(h2, h3) + .ll-deeper");
  const wasHidden = Boolean(target.closest("details:not([open])"));
  unfold(ownFold ?? target);
  if (wasHidden) target.scrollIntoView({ behavior: "instant" });
}

export function startFolds() {
  openAt(location.hash);
  addEventListener("hashchange", () => openAt(location.hash));
  // Following a link to the address that the page already has sends no hashchange.
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && link.href === location.href) openAt(link.hash);
  });

  /** @type {HTMLDetailsElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    const folds = [...document.querySelectorAll("details")];
    opened = folds.filter((fold) => fold.matches(".ll-deeper, .ll-imports") && !fold.open);
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => opened.forEach((fold) => (fold.open = false)));
}
