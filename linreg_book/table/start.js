// Start the form for a reader's table, and offer that table to each figure that takes data.
import { offerOwnTable } from "./figures.js";
import { TableForm } from "./form.js";

/**
 * @param {import("../runtime/codebox.js").Runtime} runtime
 * @param {import("../cells/outputs.js").Mounts} mounts
 * @param {Record<string, string[]>} takes the columns that each figure asks for
 */
export function startTable(runtime, mounts, takes) {
  const form = document.querySelector("[data-table]");
  if (location.protocol === "file:")
    return form?.replaceChildren(...runtime.noServer.cloneNode(true).childNodes);
  if (form instanceof HTMLElement) new TableForm(form, runtime, mounts);
  offerOwnTable(takes, runtime, mounts);
}
