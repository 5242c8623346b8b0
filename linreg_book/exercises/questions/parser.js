// The parser behind the formula boxes, which is fetched when a reader first types in one.
import { Refusal } from "./formula/reading.js";
import { fromRoot } from "../../web/addresses.js";
import { library } from "../../web/library.js";

/** @type {import("./formula/reading.js").Parser} */
export async function parse(code) {
  const jsep = await library(fromRoot("_static/jsep.js"), "jsep");
  if (!jsep)
    throw new Refusal(
      "The part of the site that reads formulas did not load. Try again, or compare your answer with the solution.",
    );
  try {
    return jsep(code);
  } catch {
    return null;
  }
}
