// The two distributions of the book, centred on zero.

/** @param {number} value @param {number} sigma */
export function logGaussian(value, sigma) {
  return -((value / sigma) ** 2) / 2 - Math.log(sigma * Math.sqrt(2 * Math.PI));
}

/** @param {number} value @param {number} b */
export function logLaplace(value, b) {
  return -Math.abs(value) / b - Math.log(2 * b);
}
