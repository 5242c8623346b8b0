// What a query finds: glossary terms and sections, the best first. search.js shows them.
import { translator } from "./chinese.js";

/**
 * @typedef {{address: string, place: string, names: string[], chinese: string[], meaning: string}} Term
 * @typedef {{address: string, place: string, title: string, text: string, code: string, kind: string}} Section
 * @typedef {typeof import("./finder.js")} Finder
 */

const MOST_TERMS = 6;
const [MOST_SECTIONS, MOST_FUNCTIONS] = [20, 4];
const CLOSE = 0.9; // A term that is this much of the query comes before the sections.
const [LEADING_TERMS, LEADING_SECTIONS] = [2, 3];
const STOP_WORDS = new Set(
  `a about am an and are as at be between by can could did difference do does explain for from get has have
  how i if in is it its me mean meaning my need not of on or our should so that the their there this to use
  versus vs was we what whats when where which why will with would you your`.split(/\s+/),
);

const SINGULAR = /\b(?:not|non)[ -]?invertible|\bno inverse/g; // "not" alone is a stop word
const XTX = /\bx\s*(?:\^?\{?t\}?|['’]|\.t\s*@?)\s*x\b/g; // however XᵀX is typed

/** A chapter's own lesson answers a question better than a page that repeats it. @param {Section} section */
function weightOf({ address, kind, title, place }) {
  if (/#(summary|exercises|exam-problem)$|paper-|teachers|textbook|in-an-hour/.test(address))
    return 0.3;
  if (/reference\/(?!troubleshooting)|intro/.test(address)) return 0.6;
  if (title === place) return 0.6; // A chapter's opening only asks its question.
  return kind === "result" ? 1.1 : 1;
}

/** Split text into lower-case words, in British spelling. A Chinese character is a word. @param {string} text */
function wordsOf(text) {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(XTX, " xtx ")
    .replace(SINGULAR, "singular")
    .replace(/['’]/g, "");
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
  /** @param {{terms: Term[], sections: Section[], chineseTitles: Record<string, string>}} index @param {Finder} finder */
  constructor({ terms, sections, chineseTitles }, { stem, speller, ranker } = PLAIN) {
    this.sections = sections;
    this.chineseTitles = chineseTitles;
    this.translate = translator(terms);
    /** @param {string[]} words */
    this.stems = (words) => keywords(words).map((word) => stem(word));
    this.terms = terms.map((term) => {
      const names = [...term.names, ...term.chinese].map(wordsOf);
      return { term, names, stems: names.map(this.stems) };
    });
    const words = sections.map((section) => ({
      title: keywords(wordsOf(section.title.replace(/^\w+ \w+\.\d+\./, ""))),
      place: wordsOf(section.place),
      text: wordsOf(section.text),
      code: wordsOf(section.code),
      weight: weightOf(section),
    }));
    const written = words.flatMap(({ title, text, code }) => [...title, ...text, ...code]);
    const names = this.terms.flatMap((one) =>
      one.names.flatMap((name) => [...name, name.join("")]),
    );
    this.spell = speller([...STOP_WORDS, ...written, ...names]);
    this.rank = ranker(words);
    this.known = [...new Set([...written, ...names].map((word) => stem(word)))];
  }

  /** @param {string} query @returns {{found: (Term | Section)[], words: string[], unknown: string[]}} */
  find(query) {
    const english = this.translate(query);
    // Only part of a Chinese name cannot be translated, but it can still find its term.
    const words = wordsOf(english.trim() || query).map(this.spell);
    if (!words.length) return { found: [], words, unknown: [] };
    const named = this.#termsLike(words);
    // A synonym or a Chinese name also finds the sections that use the book's own word.
    const synonyms = named
      .filter(({ isInQuery }) => isInQuery)
      .flatMap(({ names }) => keywords(names[0]));
    const ranked = this.rank(keywords(words), synonyms).map((k) => this.sections[k]);
    const sections = ranked.filter(({ kind }) => kind !== "function");
    const titled = this.chineseTitles[query.replace(/\s/g, "").toUpperCase()];
    const code = query.trim().replace(/^ll\./, "");
    const functions = this.sections.filter((one) => one.kind === "function" && one.title === code);
    const leading = named.filter(({ score, isInQuery }) => score >= CLOSE || !isInQuery);
    const found = new Set([
      ...(code.includes("_") ? functions : []),
      ...this.sections.filter(({ address }) => address === titled),
      ...leading.slice(0, LEADING_TERMS).map(({ term }) => term),
      ...sections.slice(0, LEADING_SECTIONS),
      ...named.map(({ term }) => term),
      ...sections.slice(0, MOST_SECTIONS),
      ...functions,
      ...ranked.filter(({ kind }) => kind === "function").slice(0, MOST_FUNCTIONS),
    ]);
    const unknown = english.split(/[^\p{L}\p{N}]+/u).filter((word) => this.#isUnknown(word));
    return { found: [...found], words: [...keywords(words), ...synonyms], unknown };
  }

  /** Tell whether the book has no word that begins so, even once it is spelt rightly. @param {string} word */
  #isUnknown(word) {
    const parts = wordsOf(word).map(this.spell);
    if (/\p{Script=Han}/u.test(word)) return !this.#termsLike(parts).length;
    if (word.length < 3 || STOP_WORDS.has(parts[0])) return false;
    const [stem] = this.stems(parts);
    return !this.known.some((other) => other.startsWith(stem));
  }

  /** @param {string[]} words */
  #termsLike(words) {
    const stems = this.stems(words);
    return this.terms
      .map((one) => {
        const asWritten = one.names.map((name) => similarity(name, words));
        const byStem = one.stems.map((name) => similarity(name, stems));
        const isInQuery =
          one.stems.some((name, k) => byStem[k] && name.join("").length <= stems.join("").length) ||
          one.names.some((name, k) => asWritten[k] && name.length < words.length);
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
