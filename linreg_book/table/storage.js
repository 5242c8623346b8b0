// The reader's table, in IndexedDB, since a file can outgrow localStorage. See docs/stored-work.md.

/**
 * @typedef {object} Reading how the file is written
 * @property {string} encoding
 * @property {string} separator empty, to leave it to Papa Parse
 * @property {number} header the row of names, counting from 1; 0 if there is none
 * @property {string} decimal
 * @property {string} thousands
 * @property {string} gap a text that stands for a gap
 * @property {string} skip the numbers of rows to leave out
 * @property {Record<string, string>} kinds what the reader has said that some columns are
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

const VERSION = 1;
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
  const isWhole = found?.bytes instanceof ArrayBuffer && found.reading?.kinds && found.ticks;
  return found?.version === VERSION && isWhole ? found : null;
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
