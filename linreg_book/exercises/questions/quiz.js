// The mixed quiz: short rounds of the chapters' questions, in which those missed come back.
import { firstTry, pose } from "./question.js";
import { keep, onChange, recall } from "../../web/store.js";
import { append } from "../../web/dom.js";

/** @typedef {import("./question.js").Question} Question */
/** @typedef {{title: string, address: string, questions: Question[]}} Chapter */
/** @typedef {{id: string, title: string, chapters: Chapter[]}} Part */
/** @typedef {{question: Question, chapter: Chapter}} Card */

const ROUND = 6;
const CHOSEN = "quiz:parts";

/** @template T @param {T[]} items */
function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/**
 * Shuffle the cards so that every chapter comes up once before any comes up again.
 * @param {Card[]} cards
 */
function mixed(cards) {
  const turns = new Map();
  const dealt = shuffled(cards).map((card) => {
    turns.set(card.chapter, (turns.get(card.chapter) ?? 0) + 1);
    return { card, turn: turns.get(card.chapter) };
  });
  return dealt.sort((a, b) => a.turn - b.turn).map(({ card }) => card);
}

/** @param {Card} card @returns {Question} with its options moved, and links to its chapter */
function forTheQuiz({ question, chapter }) {
  const replies = question.replies.map((reply) => ({
    ...reply,
    address: `${chapter.address}#${reply.anchor}`,
  }));
  return { ...question, replies: shuffled(replies) };
}

/** @param {HTMLElement} parent @param {string} label @param {() => void} action */
function mainButton(parent, label, action) {
  const button = append(parent, "button", { type: "button", class: "ll-quiz-go" }, label);
  button.addEventListener("click", action);
  return button;
}

class Quiz {
  /** @param {HTMLElement} root @param {Part[]} parts */
  constructor(root, parts) {
    this.root = root;
    this.parts = parts;
    /** @type {Map<string, boolean>} first tries that the browser would not save */
    this.unsaved = new Map();
    this.chosen = this.savedParts();
    this.refresh = () => {};
    onChange((id) => (id === null ? this.forget() : this.refresh()));
    this.menu([]);
  }

  savedParts() {
    const ids = recall(CHOSEN)?.value.split(" ") ?? [];
    const saved = this.parts.filter(({ id }) => ids.includes(id));
    return new Set(saved.length ? saved : this.parts);
  }

  forget() {
    this.unsaved.clear();
    this.chosen = this.savedParts();
    this.menu([]);
  }

  /** The chosen parts' questions, by how the last first try at each went. */
  piles() {
    const cards = [...this.chosen]
      .flatMap(({ chapters }) => chapters)
      .flatMap((chapter) => chapter.questions.map((question) => ({ question, chapter })));
    /** @param {boolean | undefined} outcome */
    const pile = (outcome) =>
      cards.filter(
        ({ question: { name } }) => (this.unsaved.get(name) ?? firstTry(name)) === outcome,
      );
    return { missed: pile(false), fresh: pile(undefined), known: pile(true) };
  }

  /** @param {string} title @returns {HTMLElement} the title of an emptied screen */
  screen(title) {
    this.refresh = () => {};
    this.root.replaceChildren();
    return append(this.root, "p", { class: "ll-quiz-title", tabindex: -1 }, title);
  }

  /** @param {HTMLElement} title of a new screen, where the keyboard and the eye should go */
  turnTo(title) {
    title.focus({ preventScroll: true });
    this.root.scrollIntoView({ behavior: "instant" });
  }

  /** @param {boolean[]} results of the round just ended, if any */
  menu(results) {
    const score = `${results.filter(Boolean).length} of ${results.length} right at the first try.`;
    const title = this.screen(results.length ? score : `A round has up to ${ROUND} questions.`);
    const group = append(this.root, "fieldset", { class: "ll-quiz-parts" });
    append(group, "legend", {}, "Parts to revise");
    for (const part of this.parts) this.tickBox(group, part);
    const standing = append(this.root, "p", { class: "ll-quiz-standing", "aria-live": "polite" });
    const start = mainButton(this.root, results.length ? "Another round" : "Start a round", () => {
      const { missed, fresh, known } = this.piles();
      this.ask(mixed([missed, fresh, known].flatMap(mixed).slice(0, ROUND)), []);
    });
    this.refresh = () => {
      const { missed, fresh, known } = this.piles();
      start.disabled = !this.chosen.size;
      standing.textContent = this.chosen.size
        ? `To try again: ${missed.length}. Not yet tried: ${fresh.length}. Right: ${known.length}.`
        : "Choose at least one part.";
    };
    this.refresh();
    return title;
  }

  /** @param {HTMLElement} group @param {Part} part */
  tickBox(group, part) {
    const label = append(group, "label");
    const box = append(label, "input", { type: "checkbox" });
    append(label, "span", {}, part.title);
    box.checked = this.chosen.has(part);
    box.addEventListener("change", () => {
      if (box.checked) this.chosen.add(part);
      else this.chosen.delete(part);
      keep(CHOSEN, { value: [...this.chosen].map(({ id }) => id).join(" "), done: false });
      this.refresh();
    });
  }

  /** @param {Card[]} round @param {boolean[]} results of its questions so far */
  ask(round, results) {
    const card = round[results.length];
    if (!card) return this.turnTo(this.menu(results));
    const { name } = card.question;
    const place = results.length + 1;
    const title = this.screen(`Question ${place} of ${round.length}`);
    append(title, "span", {}, ` from “${card.chapter.title}”`);
    const holder = append(this.root, "div", { "data-card": name });
    const label = place < round.length ? "Next question" : "See the score";
    const next = mainButton(this.root, label, () => this.ask(round, results));
    next.disabled = true;
    pose(holder, forTheQuiz(card), (work, isFirstTry, saved) => {
      if (isFirstTry) {
        results.push(work.done);
        if (saved) this.unsaved.delete(name);
        else this.unsaved.set(name, work.done);
      }
      next.disabled = false;
      return saved;
    });
    const stop = append(this.root, "button", { type: "button" }, "End the round");
    stop.addEventListener("click", () => this.turnTo(this.menu(results)));
    this.turnTo(title);
  }
}

/** @param {HTMLElement} root @param {Part[]} parts */
export function startQuiz(root, parts) {
  new Quiz(root, parts);
}
