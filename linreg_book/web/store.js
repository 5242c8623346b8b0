// A reader's work, in localStorage. Each answer has its own key, so two tabs cannot erase each
// other's other answers. docs/stored-work.md gives the format.

const PREFIX = "linreg-lab:work:";
const VERSION = 1;

/** @typedef {{value: string, done: boolean}} Work */

/** @type {((id: string | null) => void)[]} */
const listeners = [];

/**
 * Storage may be blocked or full, and what it holds may be corrupt.
 * @template T
 * @param {() => T} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** @param {string | null} id null stands for every one */
function announce(id) {
  for (const listener of listeners) listener(id);
}

addEventListener("storage", ({ key }) => {
  if (key === null || key.startsWith(PREFIX)) announce(key && key.slice(PREFIX.length));
});

/** @param {string} id */
function stored(id) {
  return attempt(() => localStorage.getItem(PREFIX + id));
}

/** @param {string} id @param {Work} work @returns {boolean} whether it could be saved */
function store(id, { value, done }) {
  const record = JSON.stringify({ version: VERSION, value, done });
  attempt(() => localStorage.setItem(PREFIX + id, record));
  return stored(id) === record;
}

/** @param {string} id @returns {Work | null} */
export function recall(id) {
  const found = attempt(() => JSON.parse(stored(id) ?? "null"));
  if (found?.version !== VERSION || typeof found.value !== "string") return null;
  return { value: found.value, done: found.done === true };
}

/** @param {string} id @param {Work} work @returns {boolean} whether it could be saved */
export function keep(id, work) {
  const saved = store(id, work);
  if (saved) announce(id);
  return saved;
}

/** @returns {string[]} the ids of this book's work, and of nothing else that shares its origin */
function storedIds() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** @returns {Record<string, Work>} */
export function everything() {
  return Object.fromEntries(
    storedIds()
      .map((id) => [id, recall(id)])
      .filter(([, work]) => work),
  );
}

/** Keep all of these, or none. @param {[string, Work][]} entries @returns {boolean} which */
export function keepAll(entries) {
  const before = entries.map(([id]) => ({ id, record: stored(id) }));
  const saved = entries.every(([id, work]) => store(id, work));
  if (!saved) {
    for (const { id } of before) attempt(() => localStorage.removeItem(PREFIX + id));
    for (const { id, record } of before) if (record) localStorage.setItem(PREFIX + id, record);
  } else announce(null);
  return saved;
}

export function forgetEverything() {
  for (const id of storedIds()) localStorage.removeItem(PREFIX + id);
  announce(null);
}

/** @param {(id: string | null) => void} listener called after any change, in this tab or another */
export function onChange(listener) {
  listeners.push(listener);
}

/** One piece of work. Its owner hears when someone else replaces it, so no tab works on an old copy. */
export class Slot {
  /** @param {string} id @param {() => void} onReplaced */
  constructor(id, onReplaced) {
    this.id = id;
    this.seen = stored(id);
    /** @param {boolean} isAllGone work that could not be stored must be cleared too */
    const look = (isAllGone) => {
      if (stored(id) === this.seen && !isAllGone) return;
      this.seen = stored(id);
      onReplaced();
    };
    listeners.push((changed) => look(changed === null && !storedIds().length));
    // A tab that was asleep has missed what the others did.
    for (const type of ["pageshow", "visibilitychange"]) addEventListener(type, () => look(false));
  }

  read() {
    return recall(this.id);
  }

  /** @param {Work} work @returns {boolean} whether it could be saved */
  write(work) {
    const saved = store(this.id, work);
    this.#announce();
    return saved;
  }

  clear() {
    attempt(() => localStorage.removeItem(PREFIX + this.id));
    this.#announce();
  }

  #announce() {
    this.seen = stored(this.id);
    announce(this.id);
  }
}
