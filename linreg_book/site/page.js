// Everything that the book adds to a static page.
import { ask } from "../exercises/questions/question.js";
import { animateEach, animatePage } from "../figures/kit/hosts.js";
import { fromRoot } from "../web/addresses.js";
import { holdTarget } from "./arrival.js";
import { startCode } from "./code.js";
import { parse } from "../exercises/questions/parser.js";
import { showProgress } from "../progress/progress.js";
import { startQuiz } from "../exercises/questions/quiz.js";
import { watchScrollers } from "./typesetting/scrollers.js";
import { startSearch } from "../search/search.js";
import { explainTerms } from "../glossary/terms.js";
import { mendTheme } from "./theme/theme.js";

/** Each figure's script adds its own. @type {Parameters<typeof animatePage>[0]} */
export const mounts = {};

/**
 * @param {Parameters<typeof showProgress>[0]} tasks
 * @param {string} everyFigure the address of a script with them all, from the site's root
 */
export function startPage(tasks, everyFigure) {
  animatePage(mounts);
  animateEach("[data-question]", (root, question) => ask(root, question, parse));
  animateEach("[data-quiz]", startQuiz);
  startCode(mounts, fromRoot(everyFigure));
  showProgress(tasks);
  watchScrollers();
  mendTheme();
  explainTerms();
  startSearch();
  holdTarget();
}
