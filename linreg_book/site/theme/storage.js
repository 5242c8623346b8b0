// Runs before the theme's scripts, which stop dead if storage is blocked or full.
try {
  const store = localStorage.setItem;
  /** @param {string} key @param {string} value */
  Storage.prototype.setItem = function (key, value) {
    try {
      store.call(this, key, value);
    } catch {
      // Full. Whoever cares reads the value back.
    }
  };
} catch {
  const nowhere = { getItem: () => null, setItem() {}, removeItem() {} };
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { value: nowhere });
}
