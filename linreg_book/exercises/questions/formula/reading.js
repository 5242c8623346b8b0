// From what a reader types to a tree. The parser proper is a library's, and knows nothing of
// mathematics as people write it. So each symbol, number and function is first replaced by a plain
// name, t0, t1 and so on: "-2X'y" becomes "- t0 % t1 [ t2 ] % t3". There % is a product that was
// written with no sign, and [ ] is anything raised, which binds as tightly as it should.

/**
 * @typedef {object} Known a symbol that the question allows
 * @property {string} base
 * @property {string} sub
 * @property {string[]} spellings
 * @property {string[]} shape such as ["n", "d"]
 * @property {number[][][]} values its rows, at each point
 */
/** @typedef {{op: string, args: Tree[], symbol?: Known, text?: string}} Tree */
/** @typedef {(code: string) => Promise<any>} Parser gives an ESTree, or null for bad syntax */

/** Why a text cannot be marked, in words for the reader. */
export class Refusal extends Error {}

export const LONGEST = 200;
const UNFINISHED = "Something is missing. Look for a sign with nothing on one side of it.";
const UNPAIRED = "A bracket or a bar has no partner.";

/** Each function's spellings. @type {Record<string, string[]>} */
const FUNCTIONS = {
  inverse: ["inverse", "inv"],
  transpose: ["transpose"],
  solve: ["solve"],
  trace: ["trace", "tr"],
  norm: ["norm"],
  abs: ["abs"],
  sqrt: ["sqrt", "√"],
  ln: ["ln", "log"],
  exp: ["exp"],
  sign: ["sign", "sgn"],
  max: ["maximum", "max"],
  min: ["minimum", "min"],
  sum: ["sum_i", "sum", "Σ_i", "Σi", "Σ"],
};
const TAKING_TWO = ["solve", "max", "min"];
const ALWAYS = { I: "identity", I_n: "identity", I_d: "identity", e: "e", pi: "pi", π: "pi" };
/** @type {Record<string, string>} */
const BARS = { "|": "abs", "‖": "norm" };
/** @type {Record<string, string>} */
const OPERATORS = { "+": "add", "-": "subtract", "*": "times", "%": "beside", "/": "divide" };

/** The many ways to type one thing, each with the one that is read. @type {[RegExp, string][]} */
const HABITS = [
  [/^.*=/s, ""],
  [/\$|\\left|\\right|\bnp\.(linalg\.)?/g, ""],
  [/\|\||\\\||\\[lr]Vert/g, "‖"],
  [/‖(_2|₂)/g, "‖"],
  [/\*\*/g, "^"],
  [/\\cdot|\\times|[×·⋅@]/g, "*"],
  [/\\/g, ""],
  [/_\{(\w+)\}/g, "_$1"],
  [/[{[]/g, "("],
  [/[}\]]/g, ")"],
  [/[ᵀ’‘′]|\.T|\^\s*(top|[T⊤]|\((top|[T⊤])\))/g, "'"],
  [/[⁻⁰¹²³⁴-⁹]+/g, "^($&)"],
  [/[¼-¾⅓⅔]/g, "($&)"],
  [/\beye\(\w+\)/g, "I"],
];

/** @param {string} text */
function tidied(text) {
  for (const [habit, plain] of HABITS) text = text.replace(habit, plain);
  text = text.normalize("NFKD").replace(/[−–]/g, "-").replace(/[÷⁄]/g, "/");
  return text.replaceAll("∑", "Σ").trim();
}

/** @param {Known} symbol */
export function nameOf({ base, sub }) {
  const lowered = /^\d$/.test(sub) ? "₀₁₂₃₄₅₆₇₈₉"[Number(sub)] : sub && `_${sub}`;
  return (base + lowered).normalize("NFC");
}

/** @param {string} op @param {Partial<Tree>} [more] @returns {Tree} */
const leaf = (op, more) => ({ op, args: [], ...more });

/** Every word, the longest first. @param {Known[]} symbols @returns {[string, Tree][]} */
function vocabulary(symbols) {
  /** @type {Map<string, Tree>} */
  const words = new Map([["T", leaf("T")]]);
  for (const [op, names] of Object.entries(FUNCTIONS))
    for (const name of names) words.set(name, leaf(op));
  for (const [name, op] of Object.entries(ALWAYS)) words.set(name, leaf(op));
  for (const symbol of symbols) {
    const isColumn = symbol.shape[0] !== "1" && symbol.shape[1] === "1";
    for (const name of symbol.spellings) {
      words.set(name.normalize("NFKD"), leaf("symbol", { symbol }));
      if (isColumn) for (const i of ["_i", "i"]) words.set(name + i, leaf("entry", { symbol }));
    }
  }
  return [...words].sort(([a], [b]) => b.length - a.length);
}

/**
 * The text as numbers, words and single signs.
 * @param {string} text
 * @param {Known[]} symbols
 */
function tokens(text, symbols) {
  const words = vocabulary(symbols);
  /** @type {(Tree | string)[]} */
  const found = [];
  for (let at = 0; at < text.length;) {
    const rest = text.slice(at);
    const [digits] = rest.match(/^(\d+\.?\d*|\.\d+)/) ?? [];
    const [word, meaning] = words.find(([spelling]) => rest.startsWith(spelling)) ?? [];
    // The 0 of w0, or the hat of ŵ, is part of a name that the question does not have.
    const isCutShort = word && word !== "√" && /^[\d_\p{M}]/u.test(rest.slice(word.length));
    if (digits) found.push(leaf("number", { text: digits }));
    else if (meaning && !isCutShort) found.push(meaning.op === "T" ? "'" : meaning);
    else if (/^[-+*/^'(),|‖]/.test(rest)) found.push(rest[0]);
    else if (/^\S/.test(rest)) throw unknownAt(text, at, symbols);
    at += (digits ?? word ?? " ").length;
  }
  return found;
}

/** @param {string} text @param {number} at @param {Known[]} symbols */
function unknownAt(text, at, symbols) {
  const [start] = text.slice(0, at).match(/[a-z]*$/) ?? [""];
  const [end] = text.slice(at).match(/^[a-z]+\w*\p{M}?|^.[\d\p{M}]*(_\w+)?/u) ?? [""];
  const word = ((/^[a-z]/.test(end) ? start : "") + end).normalize("NFC");
  const allowed = symbols.map(nameOf).join(", ");
  if (/^\P{L}$/u.test(word))
    return new Refusal(`“${word}” is not a sign that is read here. Use + − * / ^ ' and brackets.`);
  return new Refusal(`“${word}” is not one of this question's symbols. Use ${allowed}.`);
}

/**
 * The code for the parser, and what each of its names stands for.
 * @param {(Tree | string)[]} list
 */
function coded(list) {
  /** @type {string[]} */
  const code = [];
  /** @type {Record<string, Tree>} */
  const names = {};
  /** What will end each open bracket: ")", a bar, or else the next value. @type {string[]} */
  const open = [];
  let afterValue = false;

  /** @param {Tree} tree */
  function name(tree) {
    names[`t${code.length}`] = tree;
    code.push(`t${code.length}`);
  }
  function endValue() {
    afterValue = true;
    while (open.at(-1)?.startsWith("next")) code.push(String(open.pop()).slice(-1));
  }
  /** @param {string} sign @param {string} [ending] */
  function addSign(sign, ending) {
    code.push(sign);
    if (ending) open.push(ending);
    afterValue = false;
  }

  list.forEach((token, k) => {
    if (afterValue && token === open.at(-1)) {
      open.pop();
      code.push(")");
      return endValue();
    }
    const startsValue = typeof token !== "string" || token === "(" || token in BARS;
    if (startsValue && afterValue) addSign("%");
    if (typeof token !== "string") {
      name(token);
      if (!(token.op in FUNCTIONS)) endValue();
      else if (list[k + 1] === "(") afterValue = false;
      else if (token.op === "sqrt") addSign("(", "next)");
      else throw new Refusal(`Put brackets round what ${token.op} applies to: ${token.op}(…).`);
    } else if (token in BARS) {
      name(leaf(BARS[token]));
      addSign("(", token);
    } else if (token === "(") addSign("(", ")");
    else if (token === ")") throw new Refusal(open.at(-1) === ")" ? UNFINISHED : UNPAIRED);
    else if ("^'".includes(token) && !afterValue) throw new Refusal(UNFINISHED);
    else if (token === "^") addSign("[", "next]");
    else if (token === "'") {
      code.push("[");
      name(leaf("T"));
      code.push("]");
    } else addSign(token);
  });
  if (!afterValue) throw new Refusal(UNFINISHED);
  if (open.length) throw new Refusal(UNPAIRED);
  return { code: code.join(" "), names };
}

/** @param {any} node of the parser's @param {Record<string, Tree>} names @returns {Tree} */
function treeOf(node, names) {
  /** @param {string} op @param {any[]} parts */
  const branch = (op, ...parts) => ({ op, args: parts.map((part) => treeOf(part, names)) });
  switch (node?.type) {
    case "Identifier":
      return names[node.name];
    case "UnaryExpression":
      return node.operator === "-" ? branch("negate", node.argument) : treeOf(node.argument, names);
    case "BinaryExpression":
      return branch(OPERATORS[node.operator], node.left, node.right);
    case "MemberExpression":
      return names[node.property.name]?.op === "T"
        ? branch("transpose", node.object)
        : branch("power", node.object, node.property);
    case "CallExpression": {
      const { op } = names[node.callee.name];
      const count = TAKING_TWO.includes(op) ? 2 : 1;
      if (node.arguments.length !== count)
        throw new Refusal(
          `${op}(…) takes ${count > 1 ? "two things, with a comma" : "one thing"}.`,
        );
      const call = branch(op, ...node.arguments);
      const [A, b] = call.args;
      return op === "solve" ? { op: "beside", args: [{ op: "inverse", args: [A] }, b] } : call;
    }
  }
  throw new Refusal(node ? "A comma is out of place. For a decimal, use a point." : UNFINISHED);
}

/**
 * @param {string} text
 * @param {Known[]} symbols
 * @param {Parser} parse
 */
export async function read(text, symbols, parse) {
  if (text.length > LONGEST) throw new Refusal(`Keep it to ${LONGEST} characters.`);
  const { code, names } = coded(tokens(tidied(text), symbols));
  return treeOf(await parse(code), names);
}

/** @param {Tree} tree @returns {Tree[]} it, and all that it holds */
export function nodes(tree) {
  return [tree, ...tree.args.flatMap(nodes)];
}
