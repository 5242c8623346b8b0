// A script that is fetched only when it is first wanted.

/** @type {Map<string, Promise<any>>} */
const loading = new Map();

/**
 * A classic script, because a page opened from a file cannot load modules.
 * @param {URL} address
 * @param {string} name the global that the script defines
 * @returns {Promise<any>} undefined if it did not arrive; a later call then tries again
 */
export function library(address, name) {
  const found =
    loading.get(name) ??
    new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: address.href });
      script.onload = () => resolve(Reflect.get(window, name));
      script.onerror = () => resolve(void loading.delete(name));
      document.head.append(script);
    });
  loading.set(name, found);
  return found;
}
