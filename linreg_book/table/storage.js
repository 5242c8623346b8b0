// The reader's table, in IndexedDB, since a file can outgrow localStorage. See docs/stored-work.md.

/**
 * What the reader has said about the file. Most fields are arguments of ll.read_table or
 * ll.compare, and null leaves the matter to Python.
 * @typedef {object} Reading
 * @property {string} encoding
 * @property {string | null} sheet
 * @property {string | null} separator
 * @property {number | null} header
 * @property {string | null} decimal
 * @property {string} gap a text that stands for a missing value in any column
 * @property {string} skip the numbers of rows to leave out
 * @property {Record<string, string>} read_as
 * @property {Record<string, (string | number)[]>} missing
 * @property {string | boolean | null} order
 * @property {boolean | null} keep_totals
 */
/**
 * @typedef {object} Table
 * @property {string} name
 * @property {ArrayBuffer} bytes
 * @property {Reading} reading
 * @property {string} target
 * @property {string} groups
 * @property {Record<string, boolean>} ticks the features that the reader has ticked or unticked
 */

/** @type {Reading} */
export const UNREAD = {
  encoding: "utf-8",
  sheet: null,
  separator: null,
  header: null,
  decimal: null,
  gap: "",
  skip: "",
  read_as: {},
  missing: {},
  order: null,
  keep_totals: null,
};

const VERSION = 2;
/** Version 1 used a browser's names, and to a browser they mean these wider encodings. */
const CODECS = { gbk: "gb18030", big5: "cp950", shift_jis: "cp932", "euc-kr": "cp949" };
const [DATABASE, STORE, KEY] = ["linreg-lab", "tables", "own"];

const otherTabs = new BroadcastChannel("linreg-lab:table");
/** @type {((table: Table | null, isFromElsewhere: boolean) => void)[]} */
const listeners = [];

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} action
 * @returns {Promise<any>} rejects if storage is blocked or full
 */
function transact(mode, action) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = action(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** @returns {Promise<Table | null>} */
async function recall() {
  const found = await transact("readonly", (store) => store.get(KEY)).catch(() => null);
  if (!(found?.bytes instanceof ArrayBuffer && found.ticks)) return null;
  if (found.version === 1 && found.reading?.kinds)
    return { ...found, reading: fromVersion1(found.reading) };
  return found.version === VERSION && found.reading?.read_as ? found : null;
}

/**
 * Version 1 stored its defaults as if the reader had chosen them, so those become automatic.
 * @param {Record<string, any>} old
 * @returns {Reading}
 */
function fromVersion1({ encoding, separator, header, decimal, thousands, gap, skip, kinds }) {
  return {
    ...UNREAD,
    encoding: CODECS[/** @type {keyof CODECS} */ (encoding)] ?? encoding,
    separator: separator || null,
    header: header === 1 ? null : header,
    decimal: decimal === "," || thousands ? decimal : null,
    gap,
    skip,
    read_as: kinds,
  };
}

/** @param {Table | null} table null removes it @returns {Promise<boolean>} whether it was saved */
export async function keepTable(table) {
  for (const listener of listeners) listener(table, false);
  try {
    await transact("readwrite", (store) =>
      table ? store.put({ ...table, version: VERSION }, KEY) : store.delete(KEY),
    );
  } catch {
    return false;
  }
  otherTabs.postMessage("changed");
  return true;
}

/** @param {(typeof listeners)[0]} listener hears of the stored table, and of every change to it */
export function watchTable(listener) {
  listeners.push(listener);
  const tell = async () => listener(await recall(), true);
  otherTabs.addEventListener("message", tell);
  tell();
}
