// How far the reader has got, beside each chapter in the contents, and buttons to keep or clear it.
import { forgetEverything, onChange, recall } from "../web/store.js";
import { append } from "../web/dom.js";
import { fromRoot } from "../web/addresses.js";
import { loadWork, saveWork } from "./backup.js";
import { button } from "../web/button.js";
import { keepTable } from "../table/storage.js";

const WHERE =
  "Your work is kept in this browser only, and Safari may erase it after a week away. Save it to a file to be safe.";

/** @param {Record<string, string[]>} tasks the ids of what can be marked, on each page */
export function showProgress(tasks) {
  const contents = document.querySelector(".ll-chapters");
  if (!contents) return;
  const root = fromRoot(".");
  const badges = [...contents.querySelectorAll("a")].flatMap((link) => {
    const ids = tasks[link.pathname.slice(root.pathname.length).replace(/\.html$/, "")];
    return ids ? [{ ids, badge: append(link, "span", { class: "ll-progress" }) }] : [];
  });
  const footer = append(contents, "div", { class: "ll-work" });
  const total = append(footer, "p", { "aria-live": "polite" });
  addBackupButtons(footer);

  /** @param {string[]} ids */
  const done = (ids) => ids.filter((id) => recall(id)?.done).length;
  function refresh() {
    for (const { ids, badge } of badges) {
      const count = done(ids);
      badge.textContent = count === ids.length ? "✓" : count ? `${count}/${ids.length}` : "";
      badge.setAttribute("role", "img");
      badge.setAttribute("aria-label", `${count} of ${ids.length} done`);
    }
    const all = Object.values(tasks).flat();
    total.textContent = `${done(all)} of ${all.length} answered rightly.`;
  }
  refresh();
  onChange(refresh);
}

/** @param {HTMLElement} footer */
function addBackupButtons(footer) {
  append(footer, "p", {}, WHERE);
  const chooser = append(footer, "input", { type: "file", accept: ".json", hidden: "" });
  button(footer, "Save my work", () => (outcome.textContent = saveWork()));
  button(footer, "Load my work", () => chooser.click());
  button(footer, "Clear my work", () => {
    if (!confirm("Clear your code, your answers and your table, in every chapter?")) return;
    forgetEverything();
    keepTable(null);
    outcome.textContent = "";
  });
  const outcome = append(footer, "p", { role: "status" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files;
    if (file) outcome.textContent = await loadWork(file);
    chooser.value = ""; // so that the same file can be chosen again
  });
}
