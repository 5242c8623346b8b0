// Play, pause, step and scrub through the steps of a descent.
import { button, slider } from "./controls.js";
import { append, update } from "../../web/dom.js";

/**
 * Tie the state's `step` to a player.
 * @param {import("./figure.js").Figure} figure
 * @param {number} last the last step
 * @param {{seconds?: number, autoplay?: boolean, rewind?: string[], hasSlider?: boolean}} options
 *   A change to a setting in `rewind` goes back to step 0. Any other shows the whole run, unless
 *   the reader chose a step.
 * @returns {() => number} the step to draw, with a fraction while playing
 */
export function player(figure, last, options = {}) {
  let { autoplay = false } = options;
  const { seconds = 6, rewind = [], hasSlider = true } = options;
  /**
   * How far through the run we are, from 0 to 1; null when paused.
   * @type {number | null}
   */
  let progress = null;
  let before = 0;
  let chosen = figure.state.step > 0;
  const step = () => Math.min(figure.state.step, last);
  // Most happens in the first few steps, so they get the most time.
  const time = () => (progress === null ? step() : last * (0.25 * progress + 0.75 * progress ** 3));

  function play() {
    const from = step() < last ? step() : 0;
    for (progress = 0; time() < from;) progress += 0.001;
    before = 0;
    figure.requestDraw();
  }

  function pause() {
    figure.set({ step: step() });
    chosen = false; // a pause lands wherever it happens to
  }

  const bar = append(figure.footer, "div", { class: "ll-player" });
  figure.layers.add(bar, "player");
  const toggle = button(figure, "Play", () => (progress === null ? play() : pause()), bar);
  button(figure, "Step", () => figure.set({ step: (step() + 1) % (last + 1) }), bar);
  figure.limits.step = { kind: "count", low: 0, high: last };
  if (hasSlider) slider(figure, "step", "Step", { domain: [0, last], step: 1 }, bar);

  figure.onSet((changes) => {
    if ("step" in changes) return;
    if (rewind.some((key) => key in changes)) changes.step = 0;
    else if (!chosen || progress !== null) changes.step = last;
  });
  figure.onChange((changes) => {
    autoplay = false;
    if ("step" in changes) chosen = changes.step > 0;
    if (progress === null) return;
    progress = null;
    if (!("step" in changes)) figure.set({ step: last }); // Python has taken over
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
