// What a query finds: glossary terms and sections, the best first. search.js shows them.

/**
 * @typedef {{address: string, place: string, names: string[], chinese: string[], meaning: string}} Term
 * @typedef {{address: string, place: string, title: string, text: string, code: string, isReference: boolean}} Section
 * @typedef {typeof import("./finder.js")} Finder
 */

const MOST_TERMS = 6;
const MOST_SECTIONS = 20;
const CLOSE = 0.6; // a term that is this much of the query comes before the sections
const [LEADING_TERMS, LEADING_SECTIONS] = [2, 3];
const STOP_WORDS = new Set(
  `a about am an and are as at be between by can could did difference do does explain for from get has have
  how i if in is it its me mean meaning my need not of on or our should so that the their there this to use
  versus vs was we what whats when where which why will with would you your 什 么 是`.split(/\s+/),
);

/** Split text into lower-case words, in British spelling. A Chinese character is a word. @param {string} text */
function wordsOf(text) {
  const plain = text.normalize("NFKC").toLowerCase().replace(/['’]/g, "");
  const british = plain.replace(/(?<=\p{L}{3})iz(?=[aei])/gu, "is");
  return british.replace(/\p{Script=Han}/gu, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** @param {string[]} words @returns {string[]} those that carry the meaning */
function keywords(words) {
  const kept = words.filter((word) => !STOP_WORDS.has(word));
  return kept.length ? kept : words;
}

/** 1 for the same name, less if one holds the other, else 0. @param {string[]} name @param {string[]} query */
function similarity(name, query) {
  const [a, b] = [name.join(""), query.join("")];
  const [spacedName, spacedQuery] = [name, query].map((words) => ` ${words.join(" ")}`);
  if (a === b) return 1;
  if (spacedName.includes(spacedQuery)) return b.length / a.length;
  return `${spacedQuery} `.includes(`${spacedName} `) ? a.length / b.length : 0;
}

/** For a build without Node: no spelling, and sections must hold every word. @type {Finder} */
const PLAIN = {
  stem: (word) => word.replace(/(.{4})(ing|e[ds]|s)$/, "$1"),
  speller: () => (word) => word,
  ranker: (sections) => (words) => {
    /** @param {string[]} held */
    const count = (held) => words.filter((word) => held.includes(word)).length;
    return [...sections.keys()]
      .filter((k) => count([...sections[k].title, ...sections[k].text]) === words.length)
      .sort((a, b) => count(sections[b].title) - count(sections[a].title));
  },
};

export class Lookup {
  /** @param {{terms: Term[], sections: Section[]}} index @param {Finder} finder */
  constructor({ terms, sections }, { stem, speller, ranker } = PLAIN) {
    this.sections = sections;
    /** @param {string[]} words */
    this.stems = (words) => keywords(words).map((word) => stem(word));
    this.terms = terms.map((term) => {
      const names = [...term.names, ...term.chinese].map(wordsOf);
      return { term, names, stems: names.map(this.stems) };
    });
    const words = sections.map(({ title, place, text, code, isReference }) => ({
      title: keywords(wordsOf(title)),
      place: wordsOf(place),
      text: wordsOf(text),
      code: wordsOf(code),
      isReference,
    }));
    const written = words.flatMap(({ title, text, code }) => [...title, ...text, ...code]);
    const names = this.terms.flatMap((one) =>
      one.names.flatMap((name) => [...name, name.join("")]),
    );
    this.spell = speller([...STOP_WORDS, ...written, ...names]);
    this.rank = ranker(words);
  }

  /** @param {string} query @returns {{found: (Term | Section)[], words: string[]}} */
  find(query) {
    const words = wordsOf(query).map(this.spell);
    if (!words.length) return { found: [], words };
    const named = this.#termsLike(words);
    // A synonym or a Chinese name also finds the sections that use the book's own word.
    const synonyms = named
      .filter(({ isInQuery }) => isInQuery)
      .flatMap(({ names }) => keywords(names[0]));
    const sections = this.rank(keywords(words), synonyms).map((k) => this.sections[k]);
    const code = query.trim().replace(/^ll\./, "");
    const functions = this.sections.filter((one) => one.isReference && one.title === code);
    const leading = named.filter(({ score, isInQuery }) => score >= CLOSE || !isInQuery);
    const found = new Set([
      ...(code.includes("_") ? functions : []),
      ...leading.slice(0, LEADING_TERMS).map(({ term }) => term),
      ...sections.slice(0, LEADING_SECTIONS),
      ...functions,
      ...named.map(({ term }) => term),
      ...sections.slice(0, MOST_SECTIONS),
    ]);
    return { found: [...found], words: [...keywords(words), ...synonyms] };
  }

  /** @param {string[]} words */
  #termsLike(words) {
    const stems = this.stems(words);
    return this.terms
      .map((one) => {
        const asWritten = one.names.map((name) => similarity(name, words));
        const byStem = one.stems.map((name) => similarity(name, stems));
        const isInQuery = one.stems.some(
          (name, k) => byStem[k] && name.join("").length <= stems.join("").length,
        );
        return { ...one, isInQuery, score: Math.max(...asWritten, 0.99 * Math.max(...byStem)) };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_TERMS);
  }

  /** The text from its sentence with most of the words. @param {string} text @param {string[]} words */
  fromBestSentence(text, words) {
    const sentences = text.split(/(?<=[.?!]) /);
    const wanted = new Set(this.stems(words));
    const counts = sentences.map(
      (one) => new Set(this.stems(wordsOf(one)).filter((stem) => wanted.has(stem))).size,
    );
    return sentences.slice(counts.indexOf(Math.max(...counts))).join(" ");
  }
}
