// A question that marks itself: options to choose from, or a box for a number or a formula.
import { KEEP_KEYS, append } from "../../web/dom.js";
import { addAids } from "./formula/aids.js";
import { markTyped } from "./marking.js";
import { withPrecision } from "./number.js";
import { verdictOf } from "./verdict.js";
import { write } from "./prose.js";
import { Slot, keep, recall } from "../../web/store.js";

/** @typedef {import("../../web/store.js").Work} Work */
/** @typedef {{passage: string, anchor?: string, address?: string}} Passage has an address away from its page */
/** @typedef {{answer: any, right: boolean, why: string} & Passage} Reply */
/** @typedef {{name: string, kind: string, prompt: string, replies: Reply[], formerly?: Record<string, string>, symbols?: import("../../notation/tree.js").Known[], bound?: string | null, keys?: string[], maths?: import("./prose.js").Maths}} Question */
/** @typedef {{right: boolean, headline: string, why: string, read?: string, choices?: string[]} & Partial<Passage>} Verdict */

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
 * @returns {(answer: string) => void}
 */
function box(form, question, give) {
  const { kind, prompt, maths } = question;
  const row = append(form, "div", { class: "ll-answer-row" });
  const label = append(row, "label");
  write(append(label, "span"), kind === "number" ? withPrecision(question) : prompt, maths);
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
  const typeset = kind === "formula" ? addAids(form, input, question) : null;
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
 * @returns {(answer: string, wasRight?: boolean) => void} starts again, showing an earlier answer or none
 */
export function pose(root, question, onAnswer) {
  const { name, kind, replies } = question;
  root.replaceChildren();
  root.classList.add("ll-question", `ll-${kind}-question`, "tex2jax_ignore", "mathjax_ignore");
  root.dataset.kind = kind;
  const form = append(root, "form");
  const words = append(root, "div", { class: "ll-reply", "aria-live": "polite" });
  let tries = 0;
  let saved = true;

  /** @param {string} answer @param {boolean} [wasRight] */
  function mark(answer, wasRight) {
    if (!answer.trim()) return null;
    if (kind !== "choice") return markTyped(question, answer, wasRight);
    const reply = replies.find((one) => one.answer === answer);
    return reply ? verdictOf(reply) : null;
  }

  /** @param {string} answer @param {boolean} [wasRight] @returns {boolean} whether it is right */
  function show(answer, wasRight) {
    showGiven(answer);
    return tell(mark(answer, wasRight));
  }

  /** @param {Verdict | null} verdict */
  function tell(verdict) {
    root.dataset.verdict = !verdict || verdict.choices ? "none" : verdict.right ? "right" : "wrong";
    words.replaceChildren();
    if (!verdict) return false;
    const { headline, why, read, choices = [], right, passage, address } = verdict;
    const sentence = append(words, "p");
    append(sentence, "strong", {}, `${headline} `);
    write(sentence, why, question.maths);
    for (const choice of choices) {
      const attributes = { type: "button", class: "ll-reading", translate: "no", ...KEEP_KEYS };
      append(words, "button", attributes, choice).addEventListener("click", () => {
        form.querySelector("input")?.focus({ preventScroll: true });
        give(choice);
      });
    }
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
  const give = (value) => record({ value, done: show(value) });
  const showGiven = (kind === "choice" ? options : box)(form, question, give);
  form.addEventListener("input", () => tell(null));
  show("");
  return (answer, wasRight) => {
    tries = 0;
    show(new Map(Object.entries(question.formerly ?? {})).get(answer) ?? answer, wasRight);
  };
}

/**
 * A question on its own page, where its answer is kept.
 * @param {HTMLElement} root
 * @param {Question} question
 */
export function ask(root, question) {
  const slot = new Slot(`question:${question.name}`, restore);
  // A right answer stays, so that the other options' explanations can be read at no cost.
  const restart = pose(
    root,
    question,
    (work) => (slot.read()?.done && !work.done) || slot.write(work),
  );
  function restore() {
    const work = slot.read();
    restart(work?.value ?? "", work?.done);
  }
  restore();
}
