// Chapter 14's form: bring a table, check how it was read, and fit it.
import { append, update } from "../web/dom.js";
import { button } from "../web/button.js";
import { field, fill } from "./fields.js";
import { changesFor } from "./choices.js";
import { MOST_MEGABYTES, Refusal, tableFrom } from "./file.js";
import { Job, modelOf } from "./job.js";
import { UNREAD, keepTable, watchTable } from "./storage.js";
import { showColumns, showFirstRows, showSettings } from "./reading.js";
import { showReport } from "./report.js";

/** @typedef {import("./storage.js").Table} Table */

const INVITATION = `Choose a CSV or Excel file of up to ${MOST_MEGABYTES} MB, or drop it here. It stays on this device.`;
const UNSAVED = "This browser is not saving the table, so it will last only as long as this page.";
const ORDERS = [
  [null, "automatic"],
  [false, "none"],
  [true, "oldest row first"],
];

export class TableForm {
  /** @type {Table | null} */
  table = null;
  /** @type {import("./job.js").Column[]} */
  columns = [];
  #removeReport = () => {};

  /**
   * @param {HTMLElement} root
   * @param {import("../runtime/codebox.js").Runtime} runtime
   * @param {import("../cells/outputs.js").Mounts} mounts
   */
  constructor(root, runtime, mounts) {
    this.runtime = runtime;
    this.mounts = mounts;
    root.replaceChildren();
    root.classList.add("ll-own", "mathjax_ignore");
    const arrival = step(root, "Bring a table");
    this.#offerWaysIn(root, arrival);
    this.arriving = new Job(arrival, runtime);

    this.reading = step(root, "Check how it was read");
    this.title = append(this.reading, "p", { class: "ll-own-title" });
    const scroller = { tabindex: 0, role: "group", "aria-label": "The first rows" };
    this.firstRows = append(this.reading, "div", {
      class: "ll-first-rows",
      translate: "no",
      ...scroller,
    });
    this.how = append(this.reading, "p", { class: "ll-code-note" });
    this.reader = new Job(this.reading, runtime, (choice) => this.#choose(choice, false));
    this.corrections = append(this.reading, "details");
    append(this.corrections, "summary", {}, "Correct how it was read");
    this.settings = append(this.corrections, "div", { class: "ll-fields" });
    button(this.corrections, "Undo all my corrections", () => {
      this.#change({ reading: UNREAD, ticks: {} });
      this.#showSettings();
    });

    this.choosing = step(root, "Choose what to predict, and from what");
    this.#offerChoices(this.choosing);
    this.fitButton = button(this.choosing, "Fit", () => this.#fit());
    this.fitter = new Job(this.choosing, runtime, (choice) => this.#choose(choice, true));
    this.report = append(root, "div", { class: "ll-own-report" });

    this.#show(null);
    watchTable((table, isFromElsewhere) => {
      if (isFromElsewhere || !table) this.#show(table);
    });
  }

  /** @param {HTMLElement} root @param {HTMLElement} parent */
  #offerWaysIn(root, parent) {
    const chooser = field(parent, INVITATION, "input", { type: "file" });
    chooser.addEventListener("change", async () => {
      if (chooser.files[0]) await this.#take(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again, once it is mended
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#take(file);
    });

    const pasted = field(parent, "Or paste its cells, with their names", "textarea", { rows: "2" });
    /** @param {string} text */
    const takeText = (text) => text.trim() && this.#take(new File([text], "The pasted table"));
    pasted.addEventListener("paste", (/** @type {ClipboardEvent} */ event) => {
      event.preventDefault(); // a long text would freeze the box
      takeText(event.clipboardData?.getData("text/plain") ?? "");
    });
    pasted.addEventListener("change", () => takeText(pasted.value));

    const bar = append(parent, "div", { class: "ll-own-bar" });
    button(bar, "Use an example", () =>
      this.arriving.ask(null, { action: "example" }, ({ text }) =>
        this.#take(new File([text], "ames-400.csv")),
      ),
    );
    this.remove = button(bar, "Remove my table", () => {
      keepTable(null);
      chooser.focus();
    });
  }

  /** @param {HTMLElement} parent */
  #offerChoices(parent) {
    const menus = append(parent, "div", { class: "ll-fields" });
    this.target = field(menus, "Target", "select");
    this.groups = field(menus, "Groups", "select");
    for (const menu of [this.target, this.groups])
      menu.addEventListener("change", () => {
        this.#change({ target: this.target.value, groups: this.groups.value });
        this.#markRoles();
      });
    this.order = field(menus, "Order in time", "select");
    this.order.addEventListener("change", () =>
      this.#reread({ order: JSON.parse(this.order.value) }),
    );
    const hint =
      "Set Groups if several rows describe one thing, such as one flat. Set the order if you want to forecast.";
    append(parent, "p", { class: "ll-code-note" }, hint);
    const captions = append(parent, "p", { class: "ll-own-captions", "aria-hidden": "true" });
    for (const caption of ["Features", "Read as"]) append(captions, "span", {}, caption);
    this.list = append(parent, "ul", { class: "ll-columns", "aria-label": "Features" });
  }

  /** @param {File} file */
  async #take(file) {
    try {
      const table = await tableFrom(file);
      this.#show(table);
      this.#change({});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.arriving.say("refused", error.message);
    }
  }

  /** @param {import("./choices.js").Choice} choice @param {boolean} fitsAgain */
  #choose(choice, fitsAgain) {
    if (!this.table) return;
    this.#change(changesFor(this.table, choice), fitsAgain);
    this.#showSettings();
    if (fitsAgain) this.#markRoles();
    // The button that was pressed has gone, so the keyboard needs somewhere else to be.
    (fitsAgain ? this.fitButton : this.firstRows).focus({ preventScroll: true });
  }

  #showSettings() {
    if (this.table)
      showSettings(this.settings, this.table.reading, (change) => this.#reread(change));
  }

  /** A report stands only beside the choices that made it. @param {Partial<Table>} changes */
  async #change(changes, fitsAgain = false) {
    this.table = /** @type {Table} */ ({ ...this.table, ...changes });
    this.#withdrawReport();
    if (changes.reading) this.#read(fitsAgain);
    else if (fitsAgain) this.#fit();
    if (!(await keepTable(this.table))) this.arriving.say("unsaved", UNSAVED);
  }

  #withdrawReport() {
    this.fitter.stop();
    this.#removeReport();
  }

  /** @param {Table | null} table */
  #show(table) {
    this.table = table;
    this.#withdrawReport();
    this.arriving.say("idle");
    for (const part of [this.reading, this.remove]) part?.toggleAttribute("hidden", !table);
    this.choosing.hidden = true;
    for (const part of [
      this.title,
      this.firstRows,
      this.how,
      this.settings,
      this.list,
      this.target,
      this.groups,
    ])
      part.replaceChildren();
    if (!table) return this.reader.stop();
    this.#showSettings();
    this.#read();
  }

  /** @param {Partial<import("./storage.js").Reading>} change */
  #reread(change) {
    if (this.table) this.#change({ reading: { ...this.table.reading, ...change } });
  }

  #read(thenFits = false) {
    const { table } = this;
    if (!table) return;
    update(this.title, {}, table.name);
    this.choosing.toggleAttribute("data-stale", true);
    this.reader.ask(
      table,
      { action: "read" },
      ({ rows, columns, firstRows, how }) => {
        const size = `${rows.toLocaleString("en")} rows and ${columns.length} columns`;
        update(this.title, {}, `${table.name}: ${size}`);
        update(this.how, {}, how);
        showFirstRows(this.firstRows, firstRows);
        this.#showColumns(columns);
        if (thenFits) this.#fit();
      },
      ({ firstRows = [] }) => {
        this.how.replaceChildren();
        showFirstRows(this.firstRows, firstRows);
        this.corrections.open = true;
      },
    );
  }

  /** @param {import("./job.js").Column[]} columns */
  #showColumns(columns) {
    if (!this.table) return;
    this.columns = columns;
    this.choosing.hidden = false;
    this.choosing.removeAttribute("data-stale");
    const { target, groups } = modelOf(this.table, columns);
    const names = columns.map(({ name }) => [name]);
    fill(this.target, names, target);
    fill(this.groups, [["", "none"], ...names], groups ?? "");
    const clocks = columns.filter(({ isNumeric }) => isNumeric).map(({ name }) => [name, name]);
    const orders = [...ORDERS, ...clocks].map(([value, words]) => [
      JSON.stringify(value),
      `${words}`,
    ]);
    fill(this.order, orders, JSON.stringify(this.table.reading.order));
    showColumns(this.list, this.table, columns, {
      tick: (name, on) => this.#change({ ticks: { ...this.table?.ticks, [name]: on } }),
      declare: (name, kind) =>
        this.#reread({ read_as: { ...this.table?.reading.read_as, [name]: kind } }),
    });
    this.#markRoles();
  }

  /** The target and the groups are not features, whatever their ticks were. */
  #markRoles() {
    if (!this.table) return;
    const { target, groups, features } = modelOf(this.table, this.columns);
    this.columns.forEach(({ name }, k) => {
      const box = this.list.children[k].querySelector("input");
      box.disabled = name === target || name === groups;
      box.checked = features.includes(name);
    });
  }

  #fit() {
    const { table } = this;
    if (!table || this.fitter.root.dataset.status === "running") return;
    const model = modelOf(table, this.columns);
    this.#removeReport();
    this.fitter.ask(table, { action: "fit", model }, (reply) => {
      const { runtime, mounts } = this;
      /** @type {import("./choices.js").Choose} */
      const choose = (choice) => this.#choose(choice, true);
      const fitted = { table, model, choose };
      this.#removeReport = showReport(this.report, reply, fitted, runtime, mounts);
      if (this.choosing.contains(document.activeElement))
        this.report.firstChild.scrollIntoView({ block: "nearest", behavior: "instant" });
    });
    this.fitter.root.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}

/** @param {HTMLElement} root @param {string} heading @returns {HTMLElement} */
function step(root, heading) {
  const part = append(root, "div", { class: "ll-table-step" });
  append(part, "p", { class: "ll-table-heading" }, heading);
  return part;
}
