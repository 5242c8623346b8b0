// Whatever scrolls sideways shows that it does, and is a Tab stop. Nothing else is.
const SCROLLERS = [
  "div.math",
  ".derivation-step > div:first-child",
  ".output.text_html",
  ".pst-scrollable-table-container",
  "pre",
].join();
const SMALLEST = 2 / 3; // of a formula's usual size

/** @param {Element} box */
function showEdges(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.toggleAttribute("data-more-left", box.scrollLeft > 1);
  box.toggleAttribute("data-more-right", box.scrollLeft < hidden - 1);
}

/** A formula that is only a little too wide is better small than cut. @param {HTMLElement[]} boxes */
function shrinkToFit(boxes) {
  const formulas = boxes.filter((box) => box.matches("div.math, .derivation-step > *"));
  for (const box of formulas) box.style.fontSize = "";
  const shares = formulas.map((box) => box.clientWidth / box.scrollWidth);
  formulas.forEach((box, k) => {
    if (shares[k] < 1 && shares[k] >= SMALLEST) box.style.fontSize = `${shares[k] - 0.02}em`;
  });
}

/** @param {HTMLElement[]} boxes */
function mark(boxes) {
  shrinkToFit(boxes);
  const wide = boxes.filter(
    (box) => box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX !== "visible",
  );
  for (const box of boxes) {
    if (box.toggleAttribute("data-scrolls", wide.includes(box))) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }
  wide.forEach(showEdges);
}

/** Measuring a box that is far from the screen would force its whole section to be laid out. */
export function watchScrollers() {
  const boxes = document.querySelectorAll(`article :is(${SCROLLERS})`);
  /** @type {Map<Element, number>} */
  const widths = new Map();
  /** @param {HTMLElement[]} resized */
  function refresh(resized) {
    mark(resized);
    for (const box of resized) widths.set(box, box.clientWidth);
  }
  const watcher = new ResizeObserver((entries) => {
    const seen = entries.map(({ target }) => /** @type {HTMLElement} */ (target));
    const resized = seen.filter((box) => widths.get(box) !== box.clientWidth);
    // On the next frame, since marking a box changes the size that is being watched.
    if (resized.length) requestAnimationFrame(() => refresh(resized));
  });
  for (const box of boxes) {
    watcher.observe(box);
    box.addEventListener("scroll", () => showEdges(box));
  }
  document.fonts.addEventListener("loadingdone", () => {
    widths.clear();
    watcher.disconnect();
    for (const box of boxes) watcher.observe(box);
  });
}
