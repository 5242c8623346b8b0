// Runs in the page's head, so that the first paint already has the right colours and fonts.
const root = document.documentElement;
root.dataset.scripts = "";

/** Storage may be blocked. */
function chosenColours() {
  try {
    return localStorage.getItem("mode");
  } catch {
    return null;
  }
}

const system = matchMedia("(prefers-color-scheme: dark)");
function applyColours() {
  const chosen = chosenColours();
  const isDark = chosen === "dark" || (chosen !== "light" && system.matches);
  root.dataset.theme = isDark ? "dark" : "light";
}
applyColours();
system.addEventListener("change", applyColours);

// A page that is opened from a file may use a font, but may not preload it.
const fonts = location.protocol === "file:" ? "" : document.currentScript?.dataset.fonts;
for (const href of fonts?.split(" ").filter(Boolean) ?? []) {
  const link = { rel: "preload", as: "font", crossOrigin: "anonymous", href };
  document.head.append(Object.assign(document.createElement("link"), link));
}
