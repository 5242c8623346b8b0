// How the file was read, and the controls that correct it.
import { append, update } from "../web/dom.js";
import { field, fill, textField, tickBox } from "./fields.js";
import { isTicked } from "./job.js";

/** @typedef {import("./storage.js").Table} Table */
/** @typedef {import("./storage.js").Reading} Reading */

const LONGEST_CELL = 40;

/** @type {["separator" | "decimal" | "encoding", string, Record<string, string>][]} */
const MENUS = [
  [
    "separator",
    "Separator",
    { "": "automatic", ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces" },
  ],
  ["decimal", "Decimal mark", { "": "automatic", ".": "point: 1.5", ",": "comma: 1,5" }],
  [
    "encoding",
    "Encoding",
    {
      "utf-8": "UTF-8",
      gb18030: "GBK (Chinese)",
      cp950: "Big5 (Chinese)",
      cp932: "Shift JIS (Japanese)",
      cp949: "EUC-KR (Korean)",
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
  ["exact labels", "category, case matters"],
  ["merged labels", "category, any case"],
  ["date", "date"],
  ["day-first", "date, day first"],
  ["month-first", "date, month first"],
];

/** @param {Element} parent @param {Reading} reading @param {(change: Partial<Reading>) => void} change */
export function showSettings(parent, reading, change) {
  parent.replaceChildren();
  const limits = { type: "number", min: "0", placeholder: "automatic" };
  const header = field(parent, "Header row", "input", limits);
  header.value = reading.header ?? "";
  header.addEventListener("change", () => {
    const row = header.value ? Math.max(0, Math.round(header.valueAsNumber)) : null;
    header.value = row ?? "";
    change({ header: row });
  });
  for (const [key, label, options] of MENUS) {
    const menu = fill(field(parent, label, "select"), Object.entries(options), reading[key] ?? "");
    menu.addEventListener("change", () => change({ [key]: menu.value || null }));
  }
  const gap = textField(parent, "Also missing", reading.gap);
  update(gap, { placeholder: "-999" }).addEventListener("change", () => change({ gap: gap.value }));
  const skip = textField(parent, "Rows to leave out", reading.skip);
  update(skip, { placeholder: "14, 28" });
  skip.addEventListener("change", () => change({ skip: skip.value }));
}

/** @param {Element} parent @param {string[][]} rows each begins with its number, except the names */
export function showFirstRows(parent, rows) {
  parent.replaceChildren();
  const body = append(append(parent, "table"), "tbody");
  for (const [number, ...texts] of rows) {
    const row = append(body, "tr");
    append(row, number ? "th" : "td", number ? { scope: "row" } : {}, number);
    for (const text of texts) append(row, number ? "td" : "th", {}, text.slice(0, LONGEST_CELL));
  }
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

    const kinds = table.reading.read_as;
    const declared = Object.hasOwn(kinds, name) ? kinds[name] : "";
    const automatic = declared ? "automatic" : `${column.read_as ?? "unclear"} (auto)`;
    const menu = append(line, "select", { "aria-label": `Read as: ${name}` });
    fill(menu, [["", automatic], ...KINDS], declared);
    menu.addEventListener("change", () => declare(name, menu.value));
    if (focused === menu.getAttribute("aria-label")) menu.focus({ preventScroll: true });

    const holes = gaps ? `${gaps.toLocaleString("en")} missing` : "";
    const facts = [values, holes].filter(Boolean).join(" · ");
    append(line, "p", fault ? { class: "ll-fault" } : {}, fault ?? facts);
  }
}
