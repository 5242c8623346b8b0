// Spelling and ranking for the search page. tools/runtime.py bundles this with its libraries.
import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { stemmer } from "stemmer";

export { stemmer as stem };

/** @typedef {{title: string[], place: string[], text: string[], code: string[], weight: number}} Words */

/**
 * @param {string[]} known every use of every word
 * @returns {(word: string) => string} the nearest known word, and of those the commonest
 */
export function speller(known) {
  /** @type {SearchableMap<number>} */
  const uses = new SearchableMap();
  for (const word of known) uses.update(word, (count = 0) => count + 1);
  const stems = new Set([...uses.keys()].map(stemmer));
  /** @param {string} word */
  const letters = (word) => [...word.replace(/(.)\1/g, "$1")].sort().join("");

  return (word) => {
    const isBegun = !uses.atPrefix(word).keys().next().done;
    if (word.length < 4 || isBegun || stems.has(stemmer(word))) return word;
    // Two letters that have changed places, or a double typed once, are the likeliest slips.
    const near = [...uses.fuzzyGet(word, 2)]
      .map(([other, [count, edits]]) => ({
        other,
        count,
        slips: letters(other) === letters(word) ? 0.5 : edits,
      }))
      .filter(({ slips }) => slips <= (word.length < 6 ? 1 : 2))
      .sort((a, b) => a.slips - b.slips || b.count - a.count);
    return near[0]?.other ?? word;
  };
}

/**
 * @param {Words[]} sections
 * @returns {(words: string[], synonyms: string[]) => number[]} the sections' places, the best first
 */
export function ranker(sections) {
  const index = new MiniSearch({
    fields: ["title", "place", "text", "code"],
    tokenize: (text) => text.split(/[ ,]/),
    processTerm: stemmer,
  });
  index.addAll(sections.map((section, id) => ({ id, ...section })));

  const holders = sections.map(
    ({ title, place, text }) => new Set([...title, ...place, ...text].map(stemmer)),
  );
  const headings = sections.map(({ title, place }) => new Set([...title, ...place].map(stemmer)));
  /** A rare word says more about what is wanted than a common one does. @param {string} stem */
  const rarity = (stem) =>
    Math.log(sections.length / (1 + holders.filter((one) => one.has(stem)).length));

  return (words, synonyms) => {
    const found = index.search([...new Set([...words, ...synonyms])].join(" "), {
      boost: { title: 3, place: 0.5, code: 0.3 },
      prefix: (term, k) => k === words.length - 1 && term.length > 3, // it may be half typed
      boostDocument: (id) => sections[id].weight,
    });
    const stems = [...new Set(words.map(stemmer))].map((stem) => ({ stem, worth: rarity(stem) }));
    const whole = stems.reduce((sum, { worth }) => sum + worth, 0);
    /** @param {Set<string>} held @returns {number} how much of the query it holds, from 0 to 1 */
    const share = (held) =>
      stems.reduce((sum, { stem, worth }) => sum + (held.has(stem) ? worth : 0), 0) / whole;
    return (
      found
        // One word in common with a long question is no match.
        .filter((one) => one.queryTerms.length >= words.length / 3)
        // A heading is read with its chapter's title, as "The closed-form solution" is in "Ridge".
        .map(({ id, score }) => ({
          id,
          score: score * (0.2 + share(holders[id]) ** 2) * (1 + share(headings[id]) ** 2),
        }))
        .sort((a, b) => b.score - a.score)
        .map(({ id }) => id)
    );
  };
}
