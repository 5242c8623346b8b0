// A reader's formula, shown back: typeset in MathML, or on one line for a message.
import { append } from "../web/dom.js";
import { nameOf } from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */

/** How tightly each operation holds together. @type {Record<string, number>} */
const GRIP = { add: 1, subtract: 1, negate: 2, times: 3, dot: 3, beside: 3, divide: 3 };
const [PRODUCT, POWER, ATOM] = [3, 4, 5];
/** @type {Record<string, string>} */
const SIGNS = { add: "+", subtract: "−", identity: "I", e: "e", pi: "π", trace: "tr", sum: "Σ" };
/** @type {Record<string, string>} */
const RAISED = { transpose: "⊤", inverse: "−1", power: "" };
/** @type {Record<string, string>} */
const FENCES = { abs: "|", norm: "‖" };

/** Whether the k-th operand needs brackets. @param {Tree} tree @param {number} k */
function needsBrackets({ op, args }, k) {
  const inner = args[k].op;
  const grip = GRIP[inner] ?? (inner in RAISED ? POWER : ATOM);
  if (op in RAISED) return k === 0 && grip < ATOM;
  if (op === "add" || op === "subtract") return k === 1 && grip < PRODUCT;
  return op in GRIP && grip < (k === 0 && op !== "negate" ? GRIP.negate : PRODUCT);
}

/** @param {Tree} tree @returns {boolean} */
function opensWithDigit({ op, args }) {
  return op === "number" || ((op in GRIP || op in RAISED) && opensWithDigit(args[0]));
}

/** @param {Element} parent @param {{base: string, sub: string}} symbol */
function typesetSymbol(parent, { base, sub }) {
  const holder = sub ? append(parent, "msub") : parent;
  // Without a mathematics font, <mover> sets a bar on the letter itself, and ȳ looks like y.
  const hasAccent = /\p{M}/u.test(base);
  /** @type {Record<string, string>} */
  const style = hasAccent ? { mathvariant: "normal", class: "ll-accented" } : {};
  append(holder, "mi", style, base.normalize("NFC"));
  if (sub) append(holder, "mi", {}, sub);
}

/** @param {Element} parent a MathML element @param {Tree} tree */
export function typeset(parent, tree) {
  const { op, args, symbol } = tree;
  const row = append(parent, "mrow");
  /** @param {Element} into @param {string} open @param {Tree[]} parts @param {string} close */
  function fenced(into, open, parts, close = open) {
    const inside = append(into, "mrow");
    append(inside, "mo", { form: "prefix", lspace: 0, rspace: 0 }, open);
    parts.forEach((part, k) => {
      if (k) append(inside, "mo", {}, ",");
      typeset(inside, part);
    });
    append(inside, "mo", { form: "postfix", lspace: 0, rspace: 0 }, close);
  }
  /** @param {number} k */
  const operand = (k, into = row) =>
    needsBrackets(tree, k) ? fenced(into, "(", [args[k]], ")") : typeset(into, args[k]);

  if (symbol) typesetSymbol(row, op === "entry" ? { ...symbol, sub: `${symbol.sub}i` } : symbol);
  else if (op === "number") append(row, "mn", {}, tree.text);
  else if (op === "identity") typesetSymbol(row, { base: "I", sub: tree.size ?? "" });
  else if (!args.length) append(row, "mi", {}, SIGNS[op]);
  else if (op in FENCES) fenced(row, FENCES[op], args);
  else if (op === "divide" || op === "sqrt") {
    const whole = append(row, op === "sqrt" ? "msqrt" : "mfrac");
    for (const part of args) typeset(whole, part);
  } else if (op in RAISED) {
    const raised = append(row, "msup");
    operand(0, raised);
    if (op === "power") operand(1, raised);
    else append(raised, "mtext", {}, RAISED[op]);
  } else if (op === "negate") {
    append(row, "mo", {}, "−");
    operand(0);
  } else if (op in GRIP) {
    operand(0);
    if (op in SIGNS || op === "dot" || opensWithDigit(args[1]))
      append(row, "mo", {}, SIGNS[op] ?? "·");
    operand(1);
  } else {
    append(row, "mo", { lspace: "0.15em", rspace: 0, largeop: "false" }, SIGNS[op] ?? op);
    fenced(row, "(", args, ")");
  }
}

/** On one line, and in a form that has only one reading. @param {Tree} tree @returns {string} */
export function written(tree) {
  const { op, args, symbol } = tree;
  if (symbol) return nameOf(symbol) + (op === "entry" ? "ᵢ" : "");
  if (tree.sizedBy) return `I_${tree.size}`;
  if (!args.length) return tree.text ?? SIGNS[op];
  const [a, b] = args.map((part, k) => {
    const isDenominator = k === 1 && op === "divide" && part.op in GRIP;
    const isExponent = k === 1 && op === "power" && part.op !== "number";
    const isFraction = GRIP[op] === PRODUCT && part.op === "divide";
    const isProduct = k === 1 && GRIP[op] === PRODUCT && GRIP[part.op] === PRODUCT;
    return needsBrackets(tree, k) || isDenominator || isExponent || isFraction || isProduct
      ? `(${written(part)})`
      : written(part);
  });
  if (op in FENCES) return FENCES[op] + a + FENCES[op];
  if (op === "transpose") return `${a}ᵀ`;
  if (op === "inverse" || (op === "power" && b === "(−1)")) return `${a}⁻¹`;
  if (op === "power") return b === "2" ? `${a}²` : `${a}^${b}`;
  if (op === "negate") return `−${a}`;
  if (op === "divide") return `${a}/${b}`;
  if (op === "add" || op === "subtract") return `${a} ${SIGNS[op]} ${b}`;
  if (op === "percent") return `${a}%`;
  if (op === "dot") return `${a}·${b}`;
  if (op in GRIP) return op === "times" || opensWithDigit(args[1]) ? `${a}*${b}` : a + b;
  return `${op === "trace" ? "tr" : op}(${b ? `${a}, ${b}` : a})`;
}
