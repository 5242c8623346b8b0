// What a reader is told on giving one of the answers that a question lists.

/** @param {import("./question.js").Reply} reply @returns {import("./question.js").Verdict} */
export function verdictOf({ right, why, passage, address }) {
  return { right, headline: right ? "✓ Right." : "✗ Not quite.", why, passage, address };
}
