// The header's controls. The drawer and the menu are <details>, and so open without scripts too.
import { fromRoot } from "../../web/addresses.js";
import { attempt } from "../../web/store.js";

export function startHeader() {
  for (const menu of document.querySelectorAll(".ll-header details"))
    if (menu instanceof HTMLDetailsElement) closeWhenLeft(menu);
  switchColours();
  printInLight();
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    const isShortcut = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (isTyping || !(isShortcut || event.key === "/")) return;
    event.preventDefault();
    location.assign(fromRoot("search.html"));
  });
}

/** @param {HTMLDetailsElement} menu */
function closeWhenLeft(menu) {
  for (const kind of ["click", "focusin"])
    document.addEventListener(kind, ({ target }) => {
      if (!(target instanceof Element)) return;
      const isFollowingLink = kind === "click" && target.closest("a[href]");
      if (!menu.contains(target) || isFollowingLink) menu.open = false;
    });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

/** head.js applies the stored choice. Choosing the system's own colours follows it again. */
function switchColours() {
  const { dataset } = document.documentElement;
  const button = document.querySelector(".ll-colours");
  const showState = () => button?.setAttribute("aria-pressed", String(dataset.theme === "dark"));
  showState();
  button?.addEventListener("click", () => {
    const chosen = (dataset.theme = dataset.theme === "dark" ? "light" : "dark");
    const isSystems = matchMedia(`(prefers-color-scheme: ${chosen})`).matches;
    attempt(() => localStorage.setItem("mode", isSystems ? "auto" : chosen));
    showState();
  });
}

/** Paper is white, whatever the screen's colours. */
function printInLight() {
  const { dataset } = document.documentElement;
  /** @type {string | undefined} */
  let onScreen;
  /** @param {boolean} isPrinting */
  function adapt(isPrinting) {
    if (isPrinting) onScreen ??= dataset.theme;
    if (!onScreen) return;
    dataset.theme = isPrinting ? "light" : onScreen;
    if (!isPrinting) onScreen = undefined;
  }
  addEventListener("beforeprint", () => adapt(true));
  addEventListener("afterprint", () => adapt(false));
  matchMedia("print").addEventListener("change", ({ matches }) => adapt(matches));
}
