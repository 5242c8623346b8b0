import { minus, times } from "./vectors.js";

const PIVOT_TOLERANCE = 1e-11;

/**
 * Invert a matrix by Gauss–Jordan elimination with partial pivoting. A singular one gives all NaN.
 * @param {number[][]} square
 */
export function inverted(square) {
  const size = square.length;
  const largest = Math.max(...square.flat().map(Math.abs));
  const rows = square.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let k = 0; k < size; k++) {
    const magnitudes = rows.map((row, i) => (i < k ? -1 : Math.abs(row[k])));
    const pivot = magnitudes.indexOf(Math.max(...magnitudes));
    if (!(magnitudes[pivot] > PIVOT_TOLERANCE * largest))
      return square.map((row) => times(NaN, row));
    [rows[k], rows[pivot]] = [rows[pivot], rows[k]];
    rows[k] = times(1 / rows[k][k], rows[k]);
    for (let i = 0; i < size; i++)
      if (i !== k) rows[i] = minus(rows[i], times(rows[i][k], rows[k]));
  }
  return rows.map((row) => row.slice(size));
}
