// How the file was read, and the controls that correct it.
import { append, update } from "../web/dom.js";
import { field, fill, textField, tickBox } from "./fields.js";
import { isTicked } from "./job.js";

/** @typedef {import("./storage.js").Table} Table */
/** @typedef {import("./storage.js").Reading} Reading */

const FIRST_ROWS = 6;
const LONGEST_CELL = 40;
const MOST_COLUMNS = 300;

/** @type {[keyof Reading, string, Record<string, string>][]} */
const MENUS = [
  [
    "separator",
    "Separator",
    { "": "automatic", ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space" },
  ],
  ["decimal", "Decimal mark", { ".": "point: 1.5", ",": "comma: 1,5" }],
  [
    "thousands",
    "Thousands mark",
    { "": "none", ",": "comma: 1,200", ".": "point: 1.200", " ": "space: 1 200" },
  ],
  [
    "encoding",
    "Encoding",
    {
      "utf-8": "UTF-8",
      gbk: "GBK (Chinese)",
      big5: "Big5 (Chinese)",
      shift_jis: "Shift JIS (Japanese)",
      "euc-kr": "EUC-KR (Korean)",
      "windows-1252": "Windows, Western",
      "windows-1250": "Windows, Central European",
      "windows-1251": "Windows, Cyrillic",
      "utf-16le": "UTF-16",
    },
  ],
];
const KINDS = [
  ["number", "number"],
  ["category", "category"],
  ["day-first", "date, day first"],
  ["month-first", "date, month first"],
];

/** @param {Element} parent @param {Reading} reading @param {(change: Partial<Reading>) => void} change */
export function showSettings(parent, reading, change) {
  const header = field(parent, "Header row", "input", { type: "number", min: "0" });
  header.value = reading.header;
  header.addEventListener("change", () => {
    header.value = Math.max(0, Math.round(header.valueAsNumber) || 0);
    change({ header: header.valueAsNumber });
  });
  for (const [key, label, options] of MENUS) {
    const menu = fill(
      field(parent, label, "select"),
      Object.entries(options),
      String(reading[key]),
    );
    menu.addEventListener("change", () => change({ [key]: menu.value }));
  }
  const gap = textField(parent, "Also a gap", reading.gap);
  update(gap, { placeholder: "-999" }).addEventListener("change", () => change({ gap: gap.value }));
  const skip = textField(parent, "Rows to leave out", reading.skip);
  update(skip, { placeholder: "14, 28" });
  skip.addEventListener("change", () => change({ skip: skip.value }));
}

/** @param {Element} parent @param {string[][]} cells from the header down @param {number} header */
export function showFirstRows(parent, cells, header) {
  parent.replaceChildren();
  const body = append(append(parent, "table"), "tbody");
  cells.slice(0, FIRST_ROWS).forEach((texts, k) => {
    const row = append(body, "tr");
    append(row, "th", { scope: "row" }, String(Math.max(header, 1) + k));
    for (const text of texts.slice(0, MOST_COLUMNS))
      append(row, header && !k && text ? "th" : "td", {}, text.slice(0, LONGEST_CELL));
  });
}

/**
 * A line for each column: whether it is a feature, what it holds, and its kind.
 * @param {HTMLElement} list
 * @param {Table} table
 * @param {import("./job.js").Column[]} columns
 * @param {{tick: (name: string, on: boolean) => void, declare: (name: string, kind: string) => void}} actions
 */
export function showColumns(list, table, columns, { tick, declare }) {
  const focused = document.activeElement?.getAttribute("aria-label");
  list.replaceChildren();
  for (const column of columns) {
    const { name, fault, gaps, values } = column;
    const line = append(list, "li", { "data-column": name });
    const box = tickBox(line, name, isTicked(table, column));
    box.addEventListener("change", () => tick(name, box.checked));

    const { kinds } = table.reading;
    const declared = Object.hasOwn(kinds, name) ? kinds[name] : "";
    const automatic = declared ? "automatic" : (column.read_as ?? "unclear");
    const others = KINDS.filter(([, words]) => words !== automatic);
    const menu = append(line, "select", { "aria-label": `Read as: ${name}` });
    fill(menu, [["", automatic], ...others], declared);
    menu.addEventListener("change", () => declare(name, menu.value));
    if (focused === menu.getAttribute("aria-label")) menu.focus({ preventScroll: true });

    const holes = gaps ? `${gaps.toLocaleString("en")} gap(s)` : "no gaps";
    const facts = [values, holes].filter(Boolean).join(" · ");
    append(line, "p", fault ? { class: "ll-fault" } : {}, fault ?? facts);
  }
}
