// A matrix or a vector, written out in numbers.
import { shown } from "./figure.js";

/**
 * @param {import("./pool.js").ElementPool} sheet
 * @param {string} name
 * @param {string} label
 * @param {(number | null)[][]} rows
 * @param {string[]} colours one for each row, or one for all
 */
export function matrix(sheet, name, label, rows, colours) {
  const box = sheet.nest("div");
  box.add("b", {}, label);
  const cells = box.nest("div", { class: "ll-matrix", style: `--columns:${rows[0].length}` });
  rows.forEach((row, i) =>
    row.forEach((value, j) => {
      const look = `color:var(--ll-${colours[i] ?? colours[0]})`;
      cells.add("span", { "data-number": `${name}${i}${j}`, style: look }, shown(value));
    }),
  );
}
