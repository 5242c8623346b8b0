// Seeded random numbers. Do not change the draws: saved links reproduce them.

/**
 * Hash an integer to a number in [0, 1), with MurmurHash3's multipliers.
 * @param {number} integer
 */
export function scrambled(integer) {
  let bits = Math.imul(integer, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Draw uniformly from [0, 1). A larger count keeps the earlier draws.
 * @param {number} seed
 * @param {number} sample which of the seed's samples, from 0
 * @param {number} count
 */
export function uniforms(seed, sample, count) {
  const start = scrambled(scrambled(seed + 1) * 2 ** 32 + sample) * 2 ** 32;
  return Array.from({ length: count }, (_, k) => scrambled(start + k));
}

/**
 * Draw standard normal values, by the Box–Muller transform.
 * @param {number} seed
 * @param {number} sample
 * @param {number} count
 */
export function normals(seed, sample, count) {
  const u = uniforms(seed, sample, 2 * count);
  return Array.from(
    { length: count },
    (_, k) => Math.sqrt(-2 * Math.log(1 - u[2 * k])) * Math.cos(2 * Math.PI * u[2 * k + 1]),
  );
}
