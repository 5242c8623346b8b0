// Whatever scrolls sideways must be reachable by keyboard, and nothing else should be a tab stop.
{
  const SCROLLERS =
    "div.math, .derivation-step > div, .output.text_html, .cell_output pre, .highlight pre";
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const element of document.querySelectorAll(SCROLLERS)) watcher.observe(element);
}

// The fold's own label hides its visible text from screen readers and voice control.
for (const fold of document.querySelectorAll("details.hide > summary"))
  fold.removeAttribute("aria-label");
