/** The site may be in any folder of its host. @param {string} path from the site's root */
export function fromRoot(path) {
  return new URL(path, new URL(document.documentElement.dataset.content_root ?? "", location.href));
}
