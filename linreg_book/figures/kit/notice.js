// A message about something the reader has just done. It floats, so that nothing moves for it.
import { KEEP_KEYS, append, classes } from "../../web/dom.js";

export class Notice {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.region = append(root, "div", { class: "ll-notice", role: "status" });
  }

  /**
   * @param {string} text
   * @param {HTMLElement} near what it is about, and must not cover
   * @returns {HTMLElement}
   */
  tell(text, near, colour = "orange") {
    this.clear();
    const box = append(this.region, "div", { class: classes(colour) });
    append(box, "span", {}, text);
    const close = append(box, "button", { type: "button", ...KEEP_KEYS }, "OK");
    close.addEventListener("click", () => this.clear());
    const above = near.offsetTop > this.root.clientHeight / 2;
    box.style.top = `${near.offsetTop + (above ? -4 : near.offsetHeight + 4)}px`;
    box.style.transform = above ? "translateY(-100%)" : "";
    return box;
  }

  clear() {
    this.region.replaceChildren();
  }
}
