// "Use my table": a figure of the reader's columns stands in for the book's.
import { append, update } from "../web/dom.js";
import { button } from "../web/button.js";
import { showOutputs } from "../cells/outputs.js";
import { field, fill, tickBox } from "./fields.js";
import { Job, modelOf } from "./job.js";
import { watchTable } from "./storage.js";

/** @typedef {import("./storage.js").Table} Table */
/** @typedef {import("./job.js").Column} Column */

/**
 * @param {Record<string, string[]>} takes for each figure that takes data, the columns that it wants
 * @param {import("../runtime/codebox.js").Runtime} runtime
 * @param {import("../cells/outputs.js").Mounts} mounts
 */
export function offerOwnTable(takes, runtime, mounts) {
  /** @type {NodeListOf<HTMLElement>} */
  const roots = document.querySelectorAll(".ll-figure[data-figure]");
  const offers = [...roots]
    .filter((root) => takes[root.dataset.figure ?? ""])
    .map((root) => new Offer(root, takes[root.dataset.figure ?? ""], runtime, mounts));
  if (offers.length) watchTable((table) => offers.forEach((offer) => offer.adopt(table)));
}

class Offer {
  /** @type {Table | null} */
  table = null;
  #close = () => {};

  /**
   * @param {HTMLElement} root the book's figure
   * @param {string[]} takes
   * @param {import("../runtime/codebox.js").Runtime} runtime
   * @param {import("../cells/outputs.js").Mounts} mounts
   */
  constructor(root, takes, runtime, mounts) {
    this.root = root;
    this.takes = takes;
    this.runtime = runtime;
    this.mounts = mounts;
    const tools = /** @type {HTMLElement} */ (root.querySelector(".ll-tools"));
    this.button = button(tools, "Use my table", () => this.#open());
    this.button.hidden = true;
    root.addEventListener("ll-reveal", () => this.#close()); // a link in the text
  }

  /** @param {Table | null} table */
  adopt(table) {
    this.#close();
    this.table = table;
    this.button.hidden = !table;
  }

  #open() {
    const { root, table } = this;
    if (!table) return;
    this.#close();
    const own = update(document.createElement("div"), { class: "ll-own-figure mathjax_ignore" });
    root.before(own);
    const head = append(own, "div", { class: "ll-own" });
    const top = append(head, "div", { class: "ll-own-bar" });
    const whose = append(top, "p", { class: "ll-own-title" }, `Your table: ${table.name}`);
    const back = button(top, "Use the book's data", () => {
      this.#close();
      this.button.focus({ preventScroll: true });
    });
    const menus = append(head, "div", { class: "ll-fields" });
    const job = new Job(head, this.runtime);
    const picture = append(own, "div");
    const notes = append(own, "p", { class: "ll-code-note" });
    let stopFigure = () => {};
    this.#close = () => {
      job.stop();
      stopFigure();
      own.remove();
      root.hidden = false;
    };
    root.hidden = true;
    back.focus({ preventScroll: true });
    whose.scrollIntoView({ behavior: "instant" });

    job.ask(table, { action: "read" }, ({ columns }) => {
      const model = modelOf(table, columns);
      const chosen = this.#offerColumns(menus, columns, model);
      const box = this.takes.includes("target")
        ? tickBox(menus, "Z-score the features", false)
        : null;
      /** Python decides, until the reader has. @type {boolean | null} */
      let scaled = null;
      box?.addEventListener("change", () => (scaled = box.checked));
      // The front page shows a simpler form of chapter 3's figure.
      const simple = JSON.parse(root.dataset.state ?? "{}").data?.simple || undefined;
      const draw = () => {
        stopFigure();
        picture.replaceChildren();
        notes.textContent = "";
        const request = {
          action: "draw",
          name: root.dataset.figure,
          model,
          scaled,
          simple,
          ...chosen(),
        };
        job.ask(table, request, (reply) => {
          stopFigure = showOutputs(picture, reply.outputs, this.mounts);
          if (box) box.checked = reply.scaled;
          notes.textContent = [...reply.notes, "The text describes the book's data."].join(" ");
        });
      };
      menus.addEventListener("change", draw);
      draw();
    });
  }

  /**
   * A menu for each column that the figure takes. They start from the choices in chapter 14.
   * @param {HTMLElement} parent
   * @param {Column[]} columns
   * @param {{target: string, features: string[]}} model
   */
  #offerColumns(parent, columns, model) {
    const numeric = columns.filter(({ isNumeric }) => isNumeric).map(({ name }) => name);
    const options = numeric.map((name) => [name]);
    const target = numeric.includes(model.target) ? model.target : (numeric.at(-1) ?? "");
    /** @param {Column} column */
    const merit = ({ name, isNumber }) =>
      name === target ? -1 : 2 * Number(model.features.includes(name)) + Number(isNumber);
    const likely = columns.filter(({ isNumeric }) => isNumeric).sort((a, b) => merit(b) - merit(a));

    const wanted = this.takes.filter((role) => role === "feature");
    const features = wanted.map((_, k) => {
      const label = wanted.length > 1 ? `Feature ${k + 1}` : "Feature";
      return fill(field(parent, label, "select"), options, likely[k]?.name ?? "");
    });
    const hasTarget = this.takes.includes("target");
    const y = hasTarget ? fill(field(parent, "Target", "select"), options, target) : null;
    return () => ({
      features: features.map((menu) => menu.value),
      target: y?.value ?? "",
    });
  }
}
