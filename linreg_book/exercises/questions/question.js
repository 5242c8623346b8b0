// A question that marks itself: options to choose from, or a box for a number or a formula.
import { KEEP_KEYS, append } from "../../web/dom.js";
import { addAids } from "./formula/aids.js";
import { markFormula } from "./formula/judge.js";
import { markNumber, verdictOf } from "./marking.js";
import { write } from "./prose.js";
import { Slot, keep, recall } from "../../web/store.js";

/** @typedef {import("../../web/store.js").Work} Work */
/** @typedef {{passage: string, anchor?: string, address?: string}} Passage has an address away from its page */
/** @typedef {{answer: any, right: boolean, why: string} & Passage} Reply */
/** @typedef {{name: string, kind: string, prompt: string, replies: Reply[], formerly?: Record<string, string>, symbols?: any, keys?: string[], maths?: import("./prose.js").Maths}} Question */
/** @typedef {import("./formula/reading.js").Parser} Parser */
/** @typedef {{right: boolean, headline: string, why: string, read?: string} & Partial<Passage>} Verdict */

/** @param {HTMLElement} parent @param {string} heading @param {string} [address] */
function linkTo(parent, heading, address) {
  const elsewhere = heading.match(/^\[(.+)\]\((.+)\)$/);
  if (elsewhere) {
    // A widget cannot open another notebook, so there it only names the place.
    if (!parent.closest(".bd-article")) return parent.append(`Read again: ${elsewhere[1]}`);
    [heading, address] = [elsewhere[1], elsewhere[2].replace(".ipynb#cell-id=", ".html#")];
  }
  const link = append(parent, "a", { href: address ?? "#" }, `Read again: ${heading}`);
  /** @param {string | null} text */
  const letters = (text) => text?.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  const find = () =>
    [...(link.closest(".bd-article, .jp-Notebook")?.querySelectorAll("h2, h3, h4") ?? [])].find(
      // A translation changes the text, but not what the site or JupyterLab has noted of it.
      (found) =>
        [found.getAttribute("data-heading"), found.id, found.textContent]
          .map(letters)
          .includes(letters(heading)),
    );
  // A new tab, so that a round of the quiz is still there afterwards.
  if (address) link.target = "_blank";
  else if (link.closest(".bd-article")) link.hash = find()?.closest("section").id ?? "";
  else
    link.addEventListener("click", (/** @type {Event} */ event) => {
      event.preventDefault(); // JupyterLab's address does not name places in a notebook
      find()?.scrollIntoView();
    });
}

/**
 * @param {HTMLElement} form
 * @param {Question} question
 * @param {(answer: string) => void} give
 * @returns {(answer: string) => void} shows an answer as the one given
 */
function options(form, { prompt, replies, maths }, give) {
  const group = append(form, "fieldset");
  write(append(group, "legend"), prompt, maths);
  // Buttons, not radios: an arrow key would give each answer that it passed over.
  const buttons = replies.map(({ answer }) => {
    const button = append(group, "button", { type: "button", ...KEEP_KEYS });
    write(button, answer, maths);
    button.addEventListener("click", () => give(answer));
    return button;
  });
  return (given) =>
    buttons.forEach((button, k) =>
      button.setAttribute("aria-pressed", String(replies[k].answer === given)),
    );
}

/**
 * @param {HTMLElement} form
 * @param {Question} question
 * @param {(answer: string) => void} give
 * @param {Parser} [parse] for a formula
 * @returns {(answer: string) => void}
 */
function box(form, question, give, parse) {
  const { prompt, symbols, maths } = question;
  const row = append(form, "div", { class: "ll-answer-row" });
  const label = append(row, "label");
  write(append(label, "span"), prompt, maths);
  // No inputmode: a phone's number pad has no minus sign and no slash.
  const input = append(label, "input", { type: "text", autocomplete: "off", ...KEEP_KEYS });
  append(row, "button", { type: "submit", ...KEEP_KEYS }, "Check");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    give(input.value);
  });
  // JupyterLab cancels the key before the form can see it.
  input.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    give(input.value);
  });
  const typeset = parse && addAids(form, input, { ...question, symbols }, parse);
  return (given) => {
    input.value = given;
    typeset?.();
  };
}

/**
 * Whether the reader's first answer was right, the last time that a question was put.
 * @param {string} name
 * @returns {boolean | undefined} nothing if it has never been answered
 */
export function firstTry(name) {
  return (recall(`first-try:${name}`) ?? recall(`question:${name}`))?.done;
}

/**
 * Put a question, and mark each answer. The first choice made is saved, for the mixed quiz.
 * @param {HTMLElement} root
 * @param {Question} question
 * @param {(work: Work, isFirst: boolean, saved: boolean) => boolean} onAnswer
 *   returns false if the reader's work could not be saved
 * @param {Parser} [parser] what reads a formula on this host
 * @returns {(answer: string) => void} starts again, showing an earlier answer or none
 */
export function pose(root, question, onAnswer, parser) {
  const { name, kind, replies, symbols } = question;
  const parse = kind === "formula" ? parser : undefined;
  root.replaceChildren();
  root.classList.add("ll-question", `ll-${kind}-question`, "tex2jax_ignore", "mathjax_ignore");
  root.dataset.kind = kind;
  const form = append(root, "form");
  const words = append(root, "div", { class: "ll-reply", "aria-live": "polite" });
  let tries = 0;
  let saved = true;
  let changes = 0;

  /** @param {string} answer */
  function mark(answer) {
    if (!answer.trim()) return null;
    if (parse) return markFormula({ ...question, symbols }, answer, parse);
    if (kind === "number") return markNumber(replies, answer);
    const reply = replies.find((one) => one.answer === answer);
    return reply ? verdictOf(reply) : null;
  }

  /** @param {string} answer @param {(isRight: boolean) => void} [then] */
  function show(answer, then) {
    const [verdict, change] = [mark(answer), ++changes];
    showGiven(answer);
    /** @param {Verdict | null} found */
    function finish(found) {
      if (change !== changes) return; // the reader typed on while the parser loaded
      const isRight = tell(found);
      then?.(isRight);
    }
    if (verdict instanceof Promise) verdict.then(finish);
    else finish(verdict);
  }

  /** @param {Verdict | null} verdict */
  function tell(verdict) {
    root.dataset.verdict = verdict ? (verdict.right ? "right" : "wrong") : "none";
    words.replaceChildren();
    if (!verdict) return false;
    const { headline, why, read, right, passage, address } = verdict;
    const sentence = append(words, "p");
    append(sentence, "strong", {}, `${headline} `);
    write(sentence, why, question.maths);
    if (read) append(words, "p", { class: "ll-read-as" }, read);
    if (passage && (address || !right)) linkTo(append(words, "p"), passage, address);
    return right;
  }

  /** @param {Work} work */
  function record(work) {
    const isFirst = tries++ === 0;
    if (isFirst && kind === "choice") saved = keep(`first-try:${name}`, work);
    if (onAnswer(work, isFirst, saved)) return;
    const warning = "This browser is not saving your work, so a reload will lose it.";
    append(words, "p", { class: "ll-unsaved" }, warning);
  }

  /** @param {string} value */
  const give = (value) => show(value, (done) => record({ value, done }));
  const showGiven = (kind === "choice" ? options : box)(form, question, give, parse);
  form.addEventListener("input", () => {
    changes++;
    tell(null);
  });
  show("");
  return (answer) => {
    tries = 0;
    show(new Map(Object.entries(question.formerly ?? {})).get(answer) ?? answer);
  };
}

/**
 * A question on its own page, where its answer is kept.
 * @param {HTMLElement} root
 * @param {Question} question
 * @param {Parser} [parser]
 */
export function ask(root, question, parser) {
  const slot = new Slot(`question:${question.name}`, restore);
  // A right answer stays, so that the other options' explanations can be read at no cost.
  const restart = pose(
    root,
    question,
    (work) => (slot.read()?.done && !work.done) || slot.write(work),
    parser,
  );
  function restore() {
    restart(slot.read()?.value ?? "");
  }
  restore();
}
