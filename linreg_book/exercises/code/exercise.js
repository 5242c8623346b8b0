// A code exercise that runs in the page. exercises/hooks/editors.py writes the HTML that this brings to life.
import { Slot, keep, recall } from "../../web/store.js";
import { mount } from "../../figures/descent/attempt.js";
import { append } from "../../web/dom.js";
import { show } from "../../figures/kit/hosts.js";
import { button } from "../../web/button.js";
import { CodeBox } from "../../runtime/codebox.js";

/** @param {import("../../runtime/codebox.js").Runtime} runtime */
export function startExercises(runtime) {
  /** @type {Exercise[]} */
  const exercises = [];
  for (const root of document.querySelectorAll("[data-exercise]"))
    if (root instanceof HTMLElement) exercises.push(new Exercise(root, runtime, [...exercises]));
  return exercises;
}

export class Exercise {
  #stopPicture = () => {};

  /**
   * @param {HTMLElement} root
   * @param {import("../../runtime/codebox.js").Runtime} runtime
   * @param {Exercise[]} above the exercises whose functions this one may call
   */
  constructor(root, runtime, above) {
    /** @type {(selector: string) => any} */
    const find = (selector) => root.querySelector(selector);
    find(".ll-code-note").remove();
    this.above = above;
    this.name = root.dataset.exercise ?? "";
    this.picture = find(".ll-code-picture");
    /** The last code that passed. @type {string | null} */
    this.solution = null;
    this.box = new CodeBox(root, find("textarea"), runtime, {
      runner: "linreg_book.exercises.code.runner",
      run: () => this.#run(),
      reset: () => this.#reset(),
      edited: () => {
        // A hint stays while it is being followed, but a pass was for other code.
        if (root.dataset.status === "passed") this.box.say({ status: "waiting", message: "" });
        this.#save();
      },
    });
    this.back = button(this.box.bar, "Back to my solution", () => {
      this.box.editor.write(this.solution ?? "");
      this.#restore();
      this.box.runButton.focus();
    });
    this.slot = new Slot(`code:${this.name}`, () => {
      this.#draw(null);
      this.#restore();
    });
    this.#restore();
  }

  /** Show what is stored, on arrival and whenever another tab or a file replaces it. */
  #restore() {
    const saved = this.slot.read();
    // Stored work may lack a separate solution record. The code marked done is then the solution.
    this.solution = saved?.done ? (recall(`solution:${this.name}`) ?? saved).value : null;
    this.box.adopt(saved?.value ?? this.box.starter);
    if (this.box.code === this.solution)
      this.box.say({ status: "passed", message: "This code passed when you ran it." });
    else this.box.say({ status: "waiting", message: "" });
    this.#offerSolution();
  }

  #offerSolution() {
    this.back.hidden = this.solution === null || this.solution === this.box.code;
  }

  /** An exercise stays solved, whatever is typed afterwards. */
  #save() {
    const [value, done] = [this.box.code, this.solution !== null];
    if (this.solution !== null) keep(`solution:${this.name}`, { value: this.solution, done });
    if (value === this.box.starter && !done) this.slot.clear();
    else this.box.tellIfUnsaved(this.slot.write({ value, done }));
    this.#offerSolution();
  }

  #reset() {
    if (this.box.code === this.box.starter) return;
    this.box.reset("The starting code is back. Undo returns to yours.");
    this.#draw(null);
  }

  async #run() {
    const { code } = this.box;
    const earlier = this.above.flatMap(({ solution }) => solution ?? []);
    const reply = await this.box.run({ code, name: this.name, earlier });
    if (!reply) return;
    if (code === this.box.code) this.box.editor.mark?.(reply.line ?? null);
    this.#draw(reply.picture);
    this.box.reveal(this.box.reply);
    if (reply.status !== "passed") return;
    this.solution = code;
    this.#save();
  }

  /** @param {import("../../runtime/python.js").Reply["picture"]} picture */
  #draw(picture) {
    this.#stopPicture();
    this.#stopPicture = () => {};
    this.picture.replaceChildren();
    if (!picture) return;
    const root = append(this.picture, "div", { "data-figure": "attempt" });
    this.#stopPicture = show(root, mount, picture.data, picture.state);
  }
}
