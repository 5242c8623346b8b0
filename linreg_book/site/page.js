// The script that every page of the site loads. It starts each feature in turn.
import { Chapter } from "../cells/chapter.js";
import { startExercises } from "../exercises/code/exercise.js";
import { ask } from "../exercises/questions/question.js";
import { startQuiz } from "../exercises/questions/quiz.js";
import { readCues } from "../figures/cues.js";
import * as kit from "../figures/kit/index.js";
import { explainTerms } from "../glossary/terms.js";
import { showProgress } from "../progress/progress.js";
import { pageRuntime } from "../runtime/start.js";
import { startTable } from "../table/start.js";
import { fromRoot } from "../web/addresses.js";
import { startEach } from "../web/dom.js";
import { holdTarget } from "./arrival.js";
import { startFolds } from "./chapter/folds.js";
import { startHeader } from "./theme/header.js";
import { watchScrollers } from "./typesetting/scrollers.js";

/**
 * What the build knows and the bundle cannot. assets.py puts it in front of this script.
 * @typedef {object} Settings
 * @property {Record<string, string[]>} tasks the ids of what can be marked, on each page
 * @property {Record<string, string[]>} takes the columns that each figure asks a reader for
 * @property {string} everyFigure the address of a script with them all, from the site's root
 */

/** @param {Settings} settings */
function startPage({ tasks, takes, everyFigure }) {
  startFolds();
  const followCues = readCues();
  kit.startFigures();
  followCues();
  startEach("[data-question]", ask);
  startEach("[data-quiz]", startQuiz);
  const runtime = pageRuntime(fromRoot(everyFigure));
  if (runtime) {
    new Chapter(runtime, kit.mounts, startExercises(runtime));
    startTable(runtime, kit.mounts, takes);
  }
  showProgress(tasks);
  watchScrollers();
  startHeader();
  explainTerms();
  holdTarget();
}

Object.assign(window, { linregKit: kit });
// The figures' own scripts run after this one, and have all registered by then.
addEventListener("DOMContentLoaded", () => startPage(Reflect.get(window, "linregSettings")));
