// Seeded coin tosses, and the Bernoulli likelihood.
import { scrambled } from "./random.js";

/**
 * Toss a coin, with true for heads. A toss depends only on the seed and its index, so a larger
 * count keeps the earlier tosses. Do not change the draws: saved links reproduce them.
 * @param {number} seed
 * @param {number} count under 1,000
 * @param {number} chance of heads
 */
export function tossesOf(seed, count, chance) {
  return Array.from({ length: count }, (_, k) => scrambled(1000 * seed + k + 1) < chance);
}

/**
 * Find the maximum-likelihood estimate of the chance of heads, or null if there are no tosses.
 * @param {number[]} counts of heads and tails
 */
export function likeliest([heads, tails]) {
  return heads + tails ? heads / (heads + tails) : null;
}

/**
 * Compute the likelihood of a chance of heads, divided by the maximum likelihood.
 * @param {number[]} counts of heads and tails
 * @param {number} chance
 */
export function relativeLikelihood([heads, tails], chance) {
  const mle = likeliest([heads, tails]) ?? 0.5;
  // With no heads, the first factor is (chance / 0)⁰, which is 1; likewise for tails.
  return (chance / mle) ** heads * ((1 - chance) / (1 - mle)) ** tails;
}
