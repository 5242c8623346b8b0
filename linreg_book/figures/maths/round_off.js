// A sum that is zero on paper must not be shown as 1.11×10⁻¹⁶, or decide a verdict.

/**
 * Sum the terms, returning exactly 0 if they cancel to within round-off.
 * @param {number[]} terms
 */
export function netSum(terms) {
  let [total, size] = [0, 0];
  for (const term of terms) {
    total += term;
    size += Math.abs(term);
  }
  return Math.abs(total) < 1e-13 * size ? 0 : total;
}

/**
 * Take a dot product, returning exactly 0 if the vectors are orthogonal to within round-off.
 * @param {number[]} a
 * @param {number[]} b
 */
export function netDot(a, b) {
  return netSum(a.map((value, k) => value * b[k]));
}
