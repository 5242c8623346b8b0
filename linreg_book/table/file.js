// From a file to rows of text. Nothing is detected here: the reader says how the file is written.
import { fromRoot } from "../web/addresses.js";
import { library } from "../web/library.js";

/** @typedef {import("./storage.js").Table} Table */

export const MOST_MEGABYTES = 5;
const SPREADSHEET = /\.(xlsx?|xlsm|xlsb|ods|numbers|et)$/i;

/** A reason to stop, in words for the reader. */
export class Refusal extends Error {}

/** @param {File} file @returns {Promise<Table>} */
export async function tableFrom(file) {
  if (SPREADSHEET.test(file.name))
    throw new Refusal(
      `${file.name} is a spreadsheet. Open it, save it as CSV, and choose that file. Or copy its cells and paste them here.`,
    );
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Refusal(
      `${file.name} is over the limit of ${MOST_MEGABYTES} MB. Save fewer rows, or run the chapter's notebook.`,
    );
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} could not be opened. Choose a CSV file.`);
  });
  const marks = { separator: "", decimal: ".", thousands: "", gap: "" };
  const reading = { encoding: "utf-8", header: 1, skip: "", kinds: {}, ...marks };
  return { name: file.name, bytes, reading, target: "", groups: "", ticks: {} };
}

/**
 * The rows from the header down.
 * @param {Table} table
 * @returns {Promise<string[][]>}
 */
export async function cellsOf({ bytes, reading }) {
  const Papa = await library(fromRoot("_static/papaparse.js"), "Papa");
  if (!Papa) throw new Refusal("The reader of files did not download. Check your connection.");
  const text = decoded(bytes, reading.encoding);
  const skipFirstNLines = Math.max(reading.header - 1, 0);
  // Empty rows are kept, for their numbers, but must not sway the choice of separator.
  const trial = { skipFirstNLines, preview: 10, skipEmptyLines: "greedy" };
  const delimiter = reading.separator || Papa.parse(text, trial).meta.delimiter;
  const { data, errors } = Papa.parse(text, { skipFirstNLines, delimiter });
  if (errors.length)
    throw new Refusal(
      `Row ${errors[0].row + skipFirstNLines + 1} has a quotation mark out of place. Check the separator, or mend that row.`,
    );
  return data;
}

/** @param {ArrayBuffer} bytes @param {string} encoding */
function decoded(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(
      `The file is not text in ${encoding.toUpperCase()}. Choose its encoding, or save it again as CSV UTF-8.`,
    );
  }
}
