// Start a deck. Its slides are laid out small, and reveal.js scales them to the screen.
const { Reveal } = /** @type {any} */ (window);
const [LARGEST, SMALLEST] = [30, 16]; // the text's size in pixels, on a slide 540 high

/** Set the slide's text as large as fits. */
function fitText() {
  const body = Reveal.getCurrentSlide().querySelector(".ll-slide-body");
  for (let size = LARGEST; body && size >= SMALLEST; size--) {
    body.style.fontSize = `${size}px`;
    if (body.scrollHeight <= body.clientHeight && body.scrollWidth <= body.clientWidth) return;
  }
}

for (const root of document.querySelectorAll("[data-figure]")) {
  /** @type {any} */ (root).figure.layout.enlarged = true;
  // After a drag, a clicker's keys must turn the slide, and not move what was dragged.
  root.addEventListener("pointerup", () =>
    setTimeout(() =>
      /** @type {HTMLElement | null} */ (root.querySelector(":focus:not(.ll-value)"))?.blur(),
    ),
  );
  root.addEventListener("keydown", (event) => event.stopPropagation());
}

Reveal.on("ready", fitText);
Reveal.on("slidechanged", fitText);
document.fonts.addEventListener("loadingdone", () => Reveal.isReady() && fitText());
Reveal.initialize({
  width: 960,
  height: 540,
  margin: 0.02,
  maxScale: 8,
  center: false,
  display: "flex",
  controlsTutorial: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: 0,
});
