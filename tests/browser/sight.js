// What a reader sees of a figure, measured from the page and not from the kit. See driver.py.

const HEADER = 56; // the site's, which stays on screen

const all = (parent, selector) => [...parent.querySelectorAll(selector)];
const shown = (parent, selector) => all(parent, selector).filter((e) => e.checkVisibility());
const box = (element) => element.getBoundingClientRect();

function panelCalled(root, title) {
  const panels = all(root, ".ll-panel");
  const found = panels.find((panel) => panel.ariaLabel === title);
  if (!found) throw new Error(`No panel “${title}” among ${panels.map((p) => p.ariaLabel)}.`);
  return found;
}

function paths(root, title, style) {
  const selector = style.replace(/\s*(\S+)/g, ".ll-$1");
  return all(panelCalled(root, title), `path${selector}`).map((path) => path.getAttribute("d"));
}

/** For each axis, where its grid lines are and what is printed at them. */
function ticks(root, title) {
  const panel = panelCalled(root, title);
  return [
    [".ll-columns", ".ll-middle"],
    [".ll-rows", ".ll-end"],
  ].map(([lines, anchor], k) => {
    const grid = panel.querySelector(lines);
    const starts = (grid?.getAttribute("d") ?? "").split("M").slice(1);
    return {
      places: starts.map((start) => parseFloat(start.split(" ")[k])),
      texts: all(panel, `.ll-tick${anchor}`).map((tick) => tick.textContent),
      log: Boolean(grid?.matches(".ll-log")),
    };
  });
}

/** The box of some text, less the blank that a line has above and below its letters. */
function ink(element) {
  const range = document.createRange();
  range.selectNodeContents(element);
  const { left, right, top, bottom } = box(element instanceof SVGElement ? element : range);
  const turned = element.getAttribute("transform")?.includes("-90");
  const lines = element.childElementCount || 1;
  const [dx, dy] = turned ? [0.2 * (right - left), 0] : [0, (0.2 * (bottom - top)) / lines];
  return { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
}

/** The middle of each large dot. */
function largeDots(panel) {
  return all(panel, ".ll-dots.ll-large").flatMap((path) =>
    [...path.getAttribute("d").matchAll(/M(\S+) ([^h]+)/g)].map(([, x, y]) => {
      const at = new DOMPoint(x, y).matrixTransform(path.getScreenCTM());
      return { left: at.x - 2, right: at.x + 2, top: at.y - 2, bottom: at.y + 2 };
    }),
  );
}

/** Text that lies on other text or a marked point, or is cut short. */
function overlaps(root) {
  const faults = [];
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const inspect = (place, room, texts) => {
    const found = texts.filter((e) => e.textContent).map((e) => [e.textContent, ink(e), e]);
    found.forEach(([text, at, element], k) => {
      const over = [room.left - at.left, at.right - room.right, room.top - at.top];
      const cut = Math.max(...over, at.bottom - room.bottom) > 1.5;
      const shortened = text.endsWith("…") && !element.matches(".ll-name"); // a row name may be long
      if (cut || shortened) faults.push(`${place}: “${text}” is cut`);
      for (const [other, there] of found.slice(0, k))
        if (meet(at, there)) faults.push(`${place}: “${text}” is on “${other}”`);
    });
  };
  for (const panel of shown(root, ".ll-panel"))
    inspect(panel.ariaLabel, box(panel), all(panel, "text, .ll-key span:not(.ll-off)"));
  for (const panel of shown(root, ".ll-panel"))
    for (const label of all(panel, ".ll-label"))
      if (largeDots(panel).some((dot) => meet(dot, ink(label))))
        faults.push(`${panel.ariaLabel}: “${label.textContent}” is on a marked point`);
  for (const control of shown(root, ".ll-slider, .ll-choice"))
    inspect("a control", box(control), shown(control, "span, button"));
  for (const value of shown(root, ".ll-value"))
    if (value.scrollWidth > value.clientWidth) faults.push(`the value ${value.value} is cut`);
  for (const part of shown(root, "button, input, .ll-numbers b, .ll-matrix, .ll-cards > *"))
    if (box(part).right > box(root).right) faults.push(`“${part.textContent}” is off the edge`);
  return faults;
}

/** Each panel that no scrolling or tab brings into sight with some control and the verdict. */
function outOfSight(root) {
  const tabs = shown(root, ".ll-tabs button");
  const chosen = tabs.find((tab) => tab.ariaPressed === "true");
  const unseen = new Set(all(root, ".ll-panel:not(.ll-off)"));
  const faults = [];
  for (const tab of tabs.length ? tabs : [null]) {
    tab?.click();
    root.figure.draw();
    for (const panel of shown(root, ".ll-panel")) {
      unseen.delete(panel);
      const controls = shown(root, ".ll-slider, .ll-stage:has(.ll-handle), .ll-turnable");
      const boxes = [panel, root.querySelector(".ll-words"), ...controls].map(box);
      const height = Math.max(...boxes.map((b) => b.bottom)) - Math.min(...boxes.map((b) => b.top));
      const spare = innerHeight - (root.closest("dialog") ? 0 : HEADER) - height;
      if (spare < 0) faults.push(`${panel.ariaLabel}: ${Math.ceil(-spare)} px too far`);
    }
  }
  chosen?.click();
  root.figure.draw();
  return [...faults, ...[...unseen].map((panel) => `${panel.ariaLabel}: never shown`)];
}

function displayed(root) {
  const isBlank = (panel) => !panel.querySelector("svg svg path:not([d=''])");
  return {
    state: root.figure.state,
    words: root.querySelector(".ll-words").textContent,
    numbers: all(root, "[data-number]").map((e) => [e.dataset.number, e.textContent]),
    blank: all(root, ".ll-panel")
      .filter(isBlank)
      .map((panel) => panel.ariaLabel),
    nonsense: root.innerHTML.match(/NaN|undefined|Infinity/),
  };
}

/** What is wrong with the layout under each button, with each slider at its ends and middle. */
function sweep(root) {
  const { figure } = root;
  const faults = new Map();
  const tops = () =>
    shown(root, ".ll-stage, .ll-slider").map((e) => Math.round(box(e).top - box(root).top));
  const inspect = () => {
    figure.draw();
    const found = [...overlaps(root), ...(innerWidth === 390 ? outOfSight(root) : [])];
    for (const tab of shown(root, ".ll-tabs button").reverse()) {
      tab.click();
      figure.draw();
      found.push(...overlaps(root));
    }
    for (const fault of found)
      if (!faults.has(fault)) faults.set(fault, JSON.stringify(figure.state));
  };
  for (const button of [
    null,
    ...all(root, ".ll-choice [aria-pressed=false], .ll-buttons button"),
  ]) {
    figure.set(structuredClone(figure.initial));
    button?.click();
    inspect();
    if (button?.closest(".ll-buttons")) continue;
    const before = String(tops());
    for (const slider of shown(root, "[type=range]"))
      for (const value of [0, slider.max, slider.max / 2, slider.value]) {
        slider.value = value;
        slider.dispatchEvent(new Event("input"));
        inspect();
        if (String(tops()) !== before) faults.set(`${slider.name} makes the figure jump`, value);
      }
  }
  figure.set(structuredClone(figure.initial));
  figure.draw();
  return [...faults].map(([fault, state]) => `${fault}, at ${state}`);
}

/** What goes wrong with each setting at the limits that Python gives it. */
function extremes(root) {
  const { figure } = root;
  const faults = [];
  for (const [key, { kind, low, high }] of Object.entries(figure.limits)) {
    const old = figure.initial[key];
    const ends = {
      number: [low, high],
      count: [low, high],
      pair: [
        [low, high],
        [high, high],
        [0, 0],
      ],
    };
    ends.pairs = old.length ? [old.with?.(0, [low, high]), old.map?.(() => [0, 0])] : [];
    for (const value of ends[kind] ?? []) {
      figure.set({ ...structuredClone(figure.initial), [key]: value });
      try {
        figure.draw();
        const { nonsense, words } = displayed(root);
        if (nonsense || !words) throw new Error(`it shows ${nonsense ?? "no verdict"}`);
      } catch (error) {
        faults.push(`${key} = ${String(value).slice(0, 30)}: ${error.message}`);
      }
    }
  }
  figure.set(structuredClone(figure.initial));
  figure.draw();
  return faults;
}
