// A figure's state as a link: #figure/v1/map?prior=laplace. See docs/stored-work.md.
import { button } from "./controls.js";
import { KEEP_KEYS, append, update } from "../../web/dom.js";
import { refusal } from "./limits.js";

/** @typedef {import("./figure.js").Figure} Figure */
/** @typedef {import("./limits.js").Limit} Limit */

const PREFIX = "#figure/";
const VERSIONS = ["v1", "v2"]; // the second may also name the layers to show
const READERS_OWN = '[data-figure="attempt"], [data-own]';
const FRAME_HEIGHT = 760; // pixels, in which any figure shows its controls, plots and verdict
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i;

/** @param {Element} element @returns {Element} the page or notebook that holds it */
const pageOf = (element) => element.closest(".jp-Notebook") ?? document.body;

/**
 * The figures that a link can name. One drawn from a reader's code comes and goes.
 * @param {Element} page
 */
function figuresOn(page) {
  /** @type {NodeListOf<HTMLElement>} */
  const roots = page.querySelectorAll(`[data-figure]:not(${READERS_OWN})`);
  return [...roots];
}

/** @param {any} value @returns {string} */
function encode(value) {
  if (Array.isArray(value)) return value.map(encode).join(Array.isArray(value[0]) ? ";" : ",");
  return encodeURIComponent(String(value).replace("e+", "e"));
}

/** @param {string} text @param {Limit["kind"]} kind @returns {any} */
function read(text, kind) {
  if (kind === "option") return text;
  if (kind === "pairs") return text ? text.split(";").map((row) => read(row, "pair")) : [];
  if (kind === "pair") return text.split(",").map((one) => read(one, "number"));
  return NUMBER.test(text) ? Number(text) : NaN;
}

/** @param {Figure} figure @param {Element[]} company the figures of the page that the link opens */
function fragmentOf({ root, state, initial, limits, layers }, company = figuresOn(pageOf(root))) {
  const name = root.dataset.figure;
  const place = company.filter((other) => other.matches(`[data-figure="${name}"]`)).indexOf(root);
  // Every setting, so that the link outlives a change of default; but points only once moved.
  const settings = Object.keys(state)
    .filter((key) => limits[key].kind !== "pairs" || encode(state[key]) !== encode(initial[key]))
    .map((key) => `${key}=${encode(state[key])}`);
  if (layers.isPartial) settings.push(`layers=${layers.names}`);
  const version = VERSIONS[layers.isPartial ? 1 : 0];
  return `${PREFIX}${version}/${name}${place ? `/${place + 1}` : ""}?${settings.join("&")}`;
}

/**
 * Read the settings in a link, or say why they cannot be used.
 * @param {Figure} figure
 * @param {URLSearchParams} query
 * @returns {{changes?: import("./figure.js").State, fault?: string}}
 */
function parseSettings({ limits }, query) {
  /** @type {import("./figure.js").State} */
  const changes = {};
  for (const [key, text] of query) {
    if (!Object.hasOwn(limits, key))
      return { fault: `The link names “${key.slice(0, 40)}”, which is not a setting here.` };
    changes[key] = read(text, limits[key].kind);
    const cure = refusal(limits[key], changes[key]);
    if (cure) return { fault: `The link's value for ${key} cannot be used. ${cure}` };
  }
  return { changes };
}

/** @param {Figure} figure @param {string} fragment */
function parseFragment({ root }, fragment) {
  const [path, ...query] = fragment.slice(PREFIX.length).split("?");
  const [version, name, place = "1", ...extra] = path.split("/");
  const all = figuresOn(pageOf(root));
  const named = all.filter((other) => other.dataset.figure === name)[Number(place) - 1];
  return { version, named, extra, query, answerer: named ?? all[0] };
}

/** A link that names no figure goes to the page's first, which says so. @param {Figure} figure @param {string} fragment */
function isFor(figure, fragment) {
  return fragment.startsWith(PREFIX) && parseFragment(figure, fragment).answerer === figure.root;
}

/**
 * Give the figure the settings of a link, and say which settings and layers the link names.
 * @param {Figure} figure
 * @param {string} fragment
 * @param {(keys: string[], layers?: string[]) => void} show brings the figure into sight
 */
function follow(figure, fragment, show) {
  const { version, named, extra, query } = parseFragment(figure, fragment);
  const settings = new URLSearchParams(query.join("?"));
  const layers = version === "v2" ? settings.get("layers")?.split(",") : undefined;
  if (layers) settings.delete("layers");
  const request = parseSettings(figure, settings);
  let { fault } = request;
  if (!named || extra.length) fault = "The link names no figure on this page.";
  if (!VERSIONS.includes(version)) fault = "The link is in a form that this edition cannot read.";
  const changes = fault ? {} : request.changes;
  figure.set({ ...structuredClone(figure.initial), ...changes });
  show(Object.keys(changes ?? {}), layers);
  if (fault) figure.notice.tell(`${fault} The figure shows its default.`, figure.controls);
}

/**
 * Copy some text, or show it to be copied by hand. Returns the notice that says which.
 * @param {Figure} figure
 * @param {string} text
 * @param {string} what
 * @param {string} done
 */
async function copy(figure, text, what, done) {
  try {
    await navigator.clipboard.writeText(text);
    return figure.notice.tell(`${what} copied. ${done}`, figure.tools, "green");
  } catch {
    const request = `Copy this ${what.toLowerCase()} by hand.`;
    const notice = figure.notice.tell(request, figure.tools, "blue");
    const attributes = { type: "text", readonly: "", "aria-label": what, ...KEEP_KEYS };
    const box = append(notice, "input", { value: text, ...attributes });
    box.focus();
    box.select();
    return notice;
  }
}

/** Write the HTML of an iframe that shows the figure alone, as it is now. @param {Figure} figure */
function embedCode(figure) {
  const { root, data } = figure;
  const frame = update(document.createElement("iframe"), {
    src: new URL(root.dataset.alone + fragmentOf(figure, [root]), location.href).href,
    title: data.description,
    width: "100%",
    height: FRAME_HEIGHT,
    style: "border: 0",
    allow: "fullscreen",
    loading: "lazy",
  });
  return frame.outerHTML;
}

/** @param {Figure} figure @param {boolean} inNotebook */
async function copyLink(figure, inNotebook) {
  // A notebook's address is private to its reader, and names no place in it.
  const link = (inNotebook ? "" : location.href.split(/[?#]/)[0]) + fragmentOf(figure);
  const done = inNotebook
    ? "Use it in a Markdown cell of this notebook, as [your words](the link)."
    : "It opens this figure as it is now.";
  const notice = await copy(figure, link, "Link", done);
  if (!figure.root.dataset.alone) return;
  const embed = () => copy(figure, embedCode(figure), "Embed code", "Paste it into a page's HTML.");
  button(figure, "Copy embed code", embed, notice);
}

/**
 * Offer a link to the figure, and obey links to it, until `signal` aborts.
 * @param {Figure} figure
 * @param {boolean} inNotebook where the address belongs to JupyterLab
 * @param {AbortSignal} signal
 */
export function connectLinks(figure, inNotebook, signal) {
  if (figure.root.matches(READERS_OWN)) return;
  button(figure, "Copy link", () => copyLink(figure, inNotebook), figure.tools);

  /** @param {MouseEvent} event */
  function onClick(event) {
    const link = event.target instanceof Element && event.target.closest(`a[href^="${PREFIX}"]`);
    if (!(link instanceof HTMLElement) || pageOf(link) !== pageOf(figure.root)) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // bound for another tab
    event.preventDefault();
    const fragment = String(link.getAttribute("href"));
    if (!isFor(figure, fragment)) return;
    follow(figure, fragment, (keys, layers) => {
      if (inNotebook) return figure.reveal();
      figure.layers.show(layers ?? [...new Set([...figure.layersFor(link), ...keys])]);
      figure.dock.showWith(link, keys, event.detail === 0);
      figure.root.dispatchEvent(new Event("ll-placed"));
    });
  }
  document.addEventListener("click", onClick, { capture: true, signal });
  if (inNotebook) return;

  /** Back and Forward return to where the reader was, which may be far from the figure. */
  function arrive(isReturning = Boolean(history.state?.isSeen)) {
    if (!isFor(figure, location.hash)) return false;
    history.replaceState({ isSeen: true }, "");
    follow(figure, location.hash, (keys, layers) => {
      // A link that names no layers may be about any part of the figure.
      figure.layers.showAll(!layers);
      if (layers) figure.layers.show(layers);
      if (!isReturning) figure.reveal();
      figure.root.dispatchEvent(new Event("ll-placed"));
    });
    return !isReturning;
  }
  addEventListener("hashchange", () => arrive(), { signal });
  const [visit] = performance.getEntriesByType("navigation");
  if (!arrive("type" in visit && visit.type === "back_forward")) return;
  // What is above the figure changes height as its fonts arrive, or as MathJax typesets it.
  addEventListener("load", async () => {
    await /** @type {any} */ (window).MathJax?.startup?.promise;
    figure.reveal();
  });
}
