// Play, pause, step and scrub through the steps of a descent.
import { button, slider } from "./controls.js";
import { append, update } from "./dom.js";

/**
 * Tie the state's `step` to a player.
 * @param {import("./figure.js").Figure} figure
 * @param {number} last the last step
 * @param {{seconds?: number, autoplay?: boolean}} options
 * @returns {() => number} the step to draw, with a fraction while playing
 */
export function player(figure, last, { seconds = 6, autoplay = false } = {}) {
  /**
   * How far through the run we are, from 0 to 1; null when paused.
   * @type {number | null}
   */
  let progress = null;
  let before = 0;
  const step = () => Math.min(figure.state.step, last);
  // Most happens in the first few steps, so they get the most time.
  const time = () => (progress === null ? step() : last * (0.25 * progress + 0.75 * progress ** 3));

  function play() {
    const from = step() < last ? step() : 0;
    for (progress = 0; time() < from;) progress += 0.001;
    before = 0;
    figure.requestDraw();
  }

  const bar = append(figure.footer, "div", { class: "ll-player" });
  const toggle = button(
    figure,
    "Play",
    () => (progress === null ? play() : figure.set({ step: step() })),
    bar,
  );
  button(figure, "Step", () => figure.set({ step: (step() + 1) % (last + 1) }), bar);
  slider(figure, "step", "Step", { domain: [0, last], step: 1 }, bar);

  figure.onChange((changes) => {
    if (progress === null) return;
    progress = null; // the reader has taken over: show them the whole result
    figure.set({ step: changes.step ?? last });
  });
  figure.onDraw(() => {
    if (autoplay && !matchMedia("print, (prefers-reduced-motion: reduce)").matches) play();
    autoplay = false;
    if (progress !== null) {
      const now = performance.now();
      progress += before ? Math.min(now - before, 100) / (1000 * seconds) : 0;
      before = now;
      figure.state.step = Math.floor(time()); // Python hears only where the run stops
      if (progress >= 1 || figure.printing) figure.set({ step: last });
      figure.requestDraw();
    }
    update(toggle, {}, progress === null ? "Play" : "Pause");
    update(figure.words, { "aria-live": progress === null ? "polite" : "off" });
  }, true);
  return time;
}
