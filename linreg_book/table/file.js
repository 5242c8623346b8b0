// Take a reader's file, and hand it to Python, which does all the reading.
import { fromRoot } from "../web/addresses.js";
import { UNREAD } from "./storage.js";

/** @typedef {import("./storage.js").Table} Table */

export const MOST_MEGABYTES = 5;
const FOLDER = "/tmp";

/** A reason to stop, in words for the reader. */
export class Refusal extends Error {}

/** @param {File} file @returns {Promise<Table>} */
export async function tableFrom(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Refusal(
      `${file.name} is over the limit of ${MOST_MEGABYTES} MB. Save fewer rows, or run the chapter's notebook.`,
    );
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} could not be opened. Choose a CSV file or a workbook.`);
  });
  return { name: file.name, bytes, reading: UNREAD, target: "", groups: "", ticks: {} };
}

/** The part of a request that describes the table. @param {Table} table */
export async function requestFor({ name, bytes, reading }) {
  /** @type {Record<string, ArrayBuffer>} */
  const attached = { [`${FOLDER}/table`]: bytes };
  // A workbook is a zip archive, and these are an archive's first four bytes.
  const isWorkbook = new TextDecoder().decode(bytes.slice(0, 4)) === "PK\x03\x04";
  if (isWorkbook) attached[`${FOLDER}/openpyxl.zip`] = await openpyxl();
  return { attached, folder: FOLDER, file_name: name, reading };
}

/** @type {ArrayBuffer | undefined} */
let library;

async function openpyxl() {
  library ??= await fetch(fromRoot("_static/openpyxl.zip"))
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);
  if (library) return library;
  throw new Refusal("The reader of workbooks did not download. Check your connection.");
}
