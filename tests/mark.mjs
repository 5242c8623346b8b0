// Mark typed answers with the page's own code. It reads [question, text, wasRight] rows as JSON.
import { readFileSync } from "node:fs";
import { markTyped } from "../linreg_book/exercises/questions/marking.js";

const { questions, rows } = JSON.parse(readFileSync(0, "utf8"));
const verdicts = rows.map(([k, text, wasRight]) => markTyped(questions[k], text, wasRight));
process.stdout.write(JSON.stringify(verdicts));
