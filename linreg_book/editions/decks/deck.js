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
  // A control that the keyboard has reached keeps its arrow keys. Once it is left, they turn slides.
  root.addEventListener("keydown", (event) => {
    if (root.contains(document.activeElement)) event.stopPropagation();
  });
  root.addEventListener("pointerup", () =>
    setTimeout(() => document.activeElement?.matches(".ll-value") || leaveControl()),
  );
  root.addEventListener("keyup", (event) => {
    const isValue = event.target instanceof Element && event.target.matches(".ll-value");
    if (isValue && /** @type {KeyboardEvent} */ (event).key === "Enter") leaveControl();
  });
}

function leaveControl() {
  if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement)
    document.activeElement.blur();
}

// A clicker sends Page Down and Page Up, which must turn the slide whatever has the focus.
addEventListener(
  "keydown",
  (event) => {
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev, Escape: () => {} }[event.key];
    if (!turn || !document.activeElement?.closest("[data-figure]")) return;
    event.preventDefault();
    event.stopPropagation();
    leaveControl();
    turn();
  },
  { capture: true },
);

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
