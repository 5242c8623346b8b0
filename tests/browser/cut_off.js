// What a reader cannot see the whole of, and is not told to scroll. Derivations must fit outright.
() => {
  const faults = [];
  for (const item of document.querySelectorAll("article :is(.katex-html, table, pre)")) {
    const { left, width } = item.getBoundingClientRect();
    if (!width || item.closest(".ll-indent")) continue;
    const isCode = item.matches("pre");
    const right = left + (isCode ? item.scrollWidth : width);
    for (let box = isCode ? item : item.parentElement; box; box = box.parentElement) {
      const { overflowX, display } = getComputedStyle(box);
      if (display === "inline" || (overflowX === "visible" && !box.matches("article, .ll-spread"))) continue;
      const edges = box.getBoundingClientRect();
      const losesStart = left + box.scrollLeft < edges.left - 1;
      const fits = !losesStart && right + box.scrollLeft <= edges.right + 2;
      if (fits && box.matches(".ll-spread")) break; // it stands to one side of the article
      if (fits) continue;
      const invites = overflowX === "auto" && box.matches("[data-scrolls][tabindex='0']");
      if (losesStart || !invites || item.closest(".derivation")) {
        const text = (item.closest(".math") ?? item).textContent.slice(0, 80);
        faults.push(`At ${innerWidth} px, ${box.localName}.${box.className} cuts ${text}`);
      }
      break;
    }
  }
  return faults;
};
