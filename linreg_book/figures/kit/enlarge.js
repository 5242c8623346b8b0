// Fill the screen with a figure: laid out small and then scaled, so that everything grows alike.
import { button } from "./controls.js";
import { KEEP_KEYS, append, update } from "../../web/dom.js";

/** The least room that a figure is laid out in, on a screen that is wide and one that is tall. */
const [WIDE, TALL] = [
  [860, 540],
  [390, 720],
];

/** @param {import("./figure.js").Figure} figure */
export function enlargeButton(figure) {
  const { root, layout } = figure;
  /** @type {HTMLDialogElement | null} */
  let open = null;
  const toggle = button(figure, "Enlarge", () => (open ? open.close() : enlarge()), figure.tools);
  toggle.classList.add("ll-enlarge");

  function enlarge() {
    figure.dock.close();
    // A modal dialog escapes whatever clips the figure, and keeps the focus inside.
    const gap = update(document.createElement("div"), { style: `height:${root.offsetHeight}px` });
    const name = { "aria-label": "Enlarged figure" };
    const dialog = append(gap, "dialog", { class: "ll-enlarged", ...name, ...KEEP_KEYS });
    const screen = append(dialog, "div");
    const size = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = screen;
      const [across, down] = width > height ? WIDE : TALL;
      screen.style.setProperty("--zoom", Math.max(1, Math.min(width / across, height / down)));
    });
    /** @param {HTMLDialogElement | null} now */
    const become = (now) => {
      [open, layout.enlarged] = [now, Boolean(now)];
      update(toggle, {}, now ? "Close" : "Enlarge");
      figure.notice.clear();
      figure.draw();
      toggle.focus({ preventScroll: true });
    };
    dialog.addEventListener("close", () => {
      size.disconnect();
      gap.replaceWith(root); // which also ends full screen
      become(null);
    });
    screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());

    root.replaceWith(gap);
    screen.append(root);
    screen.style.setProperty("--zoom", "1");
    size.observe(screen);
    dialog.showModal();
    become(dialog);
    // An iPhone has no full screen, and a frame may refuse it; the dialog still fills the window.
    screen.requestFullscreen?.().catch(() => {});
  }
}
