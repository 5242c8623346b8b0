// Repairs to the theme's own controls.
export function patchTheme() {
  // Their own labels hide their visible text from screen readers and voice control.
  for (const control of document.querySelectorAll("details.hide > summary, .search-button-field"))
    control.removeAttribute("aria-label");
  for (const icon of document.querySelectorAll(".fa-solid, .fas, .fab"))
    icon.setAttribute("aria-hidden", "true");
  for (const drawer of document.querySelectorAll("dialog"))
    if (drawer.id.endsWith("sidebar-modal"))
      drawer.addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("a[href]")) drawer.close();
      });
  printInLight();
}

/** Paper is white, whatever the screen's theme. */
function printInLight() {
  const { dataset } = document.documentElement;
  /** @type {string | undefined} */
  let onScreen;
  /** @param {boolean} isPrinting */
  function adapt(isPrinting) {
    if (isPrinting) onScreen ??= dataset.theme;
    if (!onScreen) return;
    dataset.theme = isPrinting ? "light" : onScreen;
    if (!isPrinting) onScreen = undefined;
  }
  addEventListener("beforeprint", () => adapt(true));
  addEventListener("afterprint", () => adapt(false));
  matchMedia("print").addEventListener("change", ({ matches }) => adapt(matches));
}
