// The search page. hooks.py writes the index, and lookup.js searches it.
import { append } from "../web/dom.js";
import { Lookup } from "./lookup.js";

const EXCERPT = 180; // characters

/** @param {HTMLElement} item @param {import("./lookup.js").Term} term */
function describe(item, { names, chinese, meaning }) {
  append(item, "p", { lang: "zh-Hans" }, chinese.join("、"));
  append(item, "p", {}, meaning);
  if (names.length > 1)
    append(item, "p", { class: "ll-also" }, `Also: ${names.slice(1).join(", ")}.`);
}

/** @param {string} text */
function excerpt(text) {
  return text.length > EXCERPT ? text.slice(0, EXCERPT).replace(/ \S*$/, " …") : text;
}

function startSearch() {
  const [source, list, status] = ["index", "results", "found"].map((name) =>
    document.getElementById(`ll-${name}`),
  );
  const box = document.querySelector(".ll-search input");
  if (!(source && list && status && box instanceof HTMLInputElement)) return;
  const lookup = new Lookup(
    JSON.parse(source.textContent ?? ""),
    Reflect.get(window, "linregFinder"),
  );

  const search = () => {
    const { found, words, unknown } = lookup.find(box.value);
    list.replaceChildren();
    for (const one of found) {
      const item = append(list, "li");
      const title = "names" in one ? one.names[0] : one.title;
      append(item, "a", { href: one.address }, title);
      if (one.place !== title) append(item, "small", {}, one.place);
      if ("names" in one) describe(item, one);
      else append(item, "p", {}, excerpt(lookup.fromBestSentence(one.text, words)));
    }
    const outcome = found.length
      ? "The best matches come first."
      : "Nothing matches. Try fewer words, or look in the glossary.";
    const quoted = unknown.map((word) => `“${word}”`).join(" or ");
    const rest = found.length ? "These results are for your other words." : outcome;
    const notice = unknown.length ? `We did not find ${quoted} in the book. ${rest}` : outcome;
    status.textContent = words.length ? notice : "";
  };
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", search);
  // So that Back returns to these results.
  list.addEventListener("click", () =>
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`),
  );
  if (box.value) search();
  else box.focus();
}

startSearch();
