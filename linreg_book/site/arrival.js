// Put the reader where they meant to be. Figures, fonts and sections take their room only after
// the browser has scrolled, so its own guess at the place does not last.
import { unfold } from "../web/dom.js";
import { attempt } from "../web/store.js";

const BLOCKS =
  ".bd-article :is(section, .ll-spread, .ll-deeper) > :not(section, .ll-spread, .ll-deeper, .ll-figure-cell)";
const KEY = `linreg-lab:place:${location.pathname}`;
const LOOK_AT = [100, 140, 180, 260]; // pixels from the top; the first may be between two blocks

function notePlace() {
  const x = innerWidth * 0.4; // in the text, whether that is centred or beside a figure
  const hits = LOOK_AT.map((y) => document.elementFromPoint(x, y)?.closest(BLOCKS));
  const block = hits.find(Boolean);
  const place = block &&
    scrollY > 0 && [
      [...document.querySelectorAll(BLOCKS)].indexOf(block),
      block.getBoundingClientRect().top,
    ];
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(place || null)));
}

/** @returns {(() => void) | undefined} scrolls to a link's target, or to where the page was left */
function findDestination() {
  const [visit] = performance.getEntriesByType("navigation");
  if (!("type" in visit) || visit.type === "navigate") {
    const target = document.getElementById(location.hash.slice(1));
    return target?.closest("article")
      ? () => target.scrollIntoView({ behavior: "instant" })
      : undefined;
  }
  if (visit.type === "reload" && location.hash.startsWith("#figure/")) return; // the figure shows itself
  const [index, top] = attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? "null")) ?? [];
  const block = document.querySelectorAll(BLOCKS)[index];
  if (!block) return;
  unfold(block);
  return () => scrollBy({ top: block.getBoundingClientRect().top - top, behavior: "instant" });
}

export function holdTarget() {
  addEventListener("pagehide", notePlace);
  const [go, article] = [findDestination(), document.querySelector("article")];
  if (!go || !article) return;
  const watcher = new ResizeObserver(go);
  const released = new AbortController();
  released.signal.addEventListener("abort", () => watcher.disconnect());
  const options = { capture: true, passive: true, signal: released.signal };
  watcher.observe(article);
  addEventListener("load", () => requestAnimationFrame(go), { signal: released.signal });
  for (const kind of ["pointerdown", "wheel", "keydown", "hashchange"])
    addEventListener(kind, () => released.abort(), options);
  // A scroll bar or a screen reader may send none of those.
  addEventListener("load", () => setTimeout(() => released.abort(), 2000));
}
