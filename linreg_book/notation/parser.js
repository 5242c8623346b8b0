// From tokens to trees, by recursive descent. Mathematics on one line is sometimes ambiguous: a/2n
// may be a/(2n) or (a/2)n. At each such place the parser forks, and it returns every reading.
import { tokens } from "./tokens.js";
import { Refusal, node, orRefusal } from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */
/** @typedef {import("./tokens.js").Token} Token */
/** @typedef {"yes" | "no" | "either"} Custom how people usually read one fork */
/** @typedef {{tree: Tree, departures: number}} Reading with the times that it goes against custom */

export const LONGEST = 400;
const DEEPEST = 24;
const MOST_READINGS = 128;
const UNFINISHED = "Something is missing. Look for a sign with nothing on one side of it.";
const UNPAIRED = "A bracket or a bar has no partner.";
const COMMA = "A comma is out of place. For a decimal, use a point.";

const STARTS = ["number", "fraction", "name", "function", "Σ", "frac", "("];
const TAKING_TWO = ["solve", "max", "min", "dot", "outer"];

/** One pass over the tokens. It turns as `path` says at the first forks, and says no at the rest. */
class Parser {
  at = 0;
  departures = 0;
  /** The brackets and bars that are open. @type {string[]} */
  open = [];
  /** @type {boolean[]} */
  taken = [];

  /** @param {Token[]} list @param {boolean[]} path */
  constructor(list, path) {
    this.list = list;
    this.path = path;
  }

  /** @returns {Token} */
  get next() {
    return this.list[this.at] ?? { kind: "end" };
  }

  /** Whether a factor comes next. A bar after a value closes the last one, if that is open. */
  get hasFactor() {
    const { kind } = this.next;
    return STARTS.includes(kind) || (kind === "|" && this.open.at(-1) !== "|");
  }

  /** @param {string} kind */
  take(kind) {
    if (this.next.kind !== kind) return false;
    this.at++;
    return true;
  }

  /** @param {Custom} custom */
  fork(custom) {
    const turn = this.path[this.taken.length] ?? false;
    this.taken.push(turn);
    if (custom === (turn ? "no" : "yes")) this.departures++;
    return turn;
  }

  /** @param {string} kind */
  expect(kind) {
    if (!this.take(kind)) throw new Refusal(this.next.kind === "," ? COMMA : UNPAIRED);
  }

  /** @returns {Tree} */
  sum() {
    let tree = this.product();
    while (["+", "-"].includes(this.next.kind))
      tree = node(this.list[this.at++].kind === "+" ? "add" : "subtract", tree, this.product());
    return tree;
  }

  /** @returns {Tree} */
  product() {
    let tree = this.signed();
    for (;;) {
      if (this.take("*")) tree = node("times", tree, this.signed());
      else if (this.take("·")) tree = node("dot", tree, this.signed());
      else if (this.take("/")) tree = node("divide", tree, this.denominator(tree));
      else if (this.hasFactor) tree = this.beside(tree);
      else return tree;
    }
  }

  /** Multiply by the next factor, which is written with no sign. @param {Tree} tree */
  beside(tree) {
    if (this.next.kind === "number" && this.list[this.at - 1].kind === "number")
      throw new Refusal("Two numbers stand side by side. Put a sign between them.");
    return node("beside", tree, this.factor());
  }

  /** @param {Tree} numerator */
  denominator(numerator) {
    let first = this.next;
    let tree = this.signed();
    for (;;) {
      const isFraction = tree.op === "number" && (numerator.args[0] ?? numerator).op === "number";
      const { kind, isSpaced, tree: coming } = this.next;
      /** @type {Custom} */
      let custom = "either";
      if (kind === "Σ" || (kind === "function" && coming?.op !== "sqrt"))
        custom = "no"; // 1/n Σ
      else if (isSpaced && (isFraction || first.kind === "("))
        custom = "no"; // 1/2 x
      else if (!isSpaced && kind === "name" && first.kind === "name") custom = "yes"; // B²/AC
      first = this.next;
      if (this.hasFactor && this.fork(custom)) tree = this.beside(tree);
      else if (kind === "·" && this.fork("no") && this.take("·"))
        tree = node("dot", tree, this.factor()); // u·r/u·u
      else return tree;
    }
  }

  /** @param {() => Tree} [unsigned] @returns {Tree} */
  signed(unsigned = () => this.factor()) {
    if (this.take("-")) return node("negate", this.signed(unsigned));
    return this.take("+") ? this.signed(unsigned) : unsigned();
  }

  /** @returns {Tree} */
  factor() {
    let tree = this.atom();
    for (;;) {
      if (this.next.kind === "'" && tree.op === "number")
        throw new Refusal("Write a number with no apostrophe in it.");
      if (this.take("'")) tree = node("transpose", tree);
      else if (this.take("%")) tree = node("percent", tree);
      else if (this.take("^")) tree = node("power", tree, this.exponent());
      else return tree;
    }
  }

  /** @returns {Tree} */
  exponent() {
    return this.signed(() => {
      const isName = this.next.kind === "name";
      let tree = this.atom();
      if (this.take("^")) return node("power", tree, this.exponent());
      while (isName && this.next.kind === "name" && !this.next.isSpaced && this.fork("either"))
        tree = this.beside(tree); // e^wx
      return tree;
    });
  }

  /** @returns {Tree} */
  atom() {
    const { kind, tree } = this.next;
    this.at++;
    if (kind === "(") return this.inside(")", () => this.sum());
    if (kind === "frac") return node("divide", this.atom(), this.atom());
    if (kind === "|") {
      const isNorm = this.next.kind === "|" && this.fork("yes") && this.take("|");
      const within = this.inside("|", () => this.sum());
      if (isNorm) this.expect("|");
      return node(isNorm ? "norm" : "abs", within);
    }
    if (!tree) throw new Refusal(kind === ")" && !this.open.length ? UNPAIRED : UNFINISHED);
    if (kind === "function" || kind === "Σ") return this.applied(tree, kind === "Σ");
    const { tree: part, isSpaced } = this.next;
    const isMixed = kind === "number" && /^\d+$/.test(tree.text ?? "") && !isSpaced;
    const coming = this.list.slice(this.at, this.at + 7).map((one) => one.kind);
    if (isMixed && coming.join(" ") === "frac ( number ) ( number )" && this.fork("either"))
      return node("add", tree, this.atom());
    return isMixed && part && this.take("fraction") ? node("add", tree, part) : tree; // 1½
  }

  /** @template T @param {string} closing @param {() => T} contents */
  inside(closing, contents) {
    if (this.open.push(closing) > DEEPEST)
      throw new Refusal(`Keep the brackets to ${DEEPEST} deep.`);
    const found = contents();
    this.expect(closing);
    this.open.pop();
    return found;
  }

  /** @param {Tree} head a function @param {boolean} isSigma @returns {Tree} */
  applied(head, isSigma) {
    const isCall = this.next.kind === "(" && !(isSigma && this.fork("yes"));
    const args = isCall && this.take("(") ? this.arguments() : [this.bareArgument(head.op)];
    const count = TAKING_TWO.includes(head.op) ? 2 : 1;
    if (args.length !== count)
      throw new Refusal(
        `${head.op}(…) takes ${count > 1 ? "two things, with a comma" : "one thing"}.`,
      );
    const [a, b] = args;
    if (head.op === "solve") return node("beside", node("inverse", a), b);
    if (head.op === "outer") return node("beside", a, node("transpose", b));
    return { ...head, args };
  }

  arguments() {
    return this.inside(")", () => {
      const args = [this.sum()];
      while (this.take(",")) args.push(this.sum());
      return args;
    });
  }

  /** What a function applies to when it has no brackets, as in ln 2x, √5 or Σ mᵢyᵢ. @param {string} op */
  bareArgument(op) {
    let tree = this.factor();
    for (;;) {
      const { kind, isSpaced } = this.next;
      /** @type {Custom} */
      let custom = op === "sqrt" || isSpaced ? "either" : "yes";
      if (op === "sum") custom = kind === "Σ" ? "no" : "yes";
      else if (kind === "function" || kind === "Σ") custom = "no";
      if (this.hasFactor && this.fork(custom)) tree = this.beside(tree);
      else if (kind === "/" && this.fork(op === "ln" ? "either" : "no") && this.take("/"))
        tree = node("divide", tree, this.factor());
      else return tree;
    }
  }
}

/**
 * Every way to read a formula, with the most customary first.
 * @param {string} text
 * @param {import("./tree.js").Known[]} symbols
 * @returns {Reading[]}
 */
export function parse(text, symbols) {
  if (text.length > LONGEST) throw new Refusal(`Keep it to ${LONGEST} characters.`);
  const list = tokens(text, symbols);
  /** @type {Reading[]} */
  const readings = [];
  /** @type {boolean[][]} */
  const paths = [[]];
  let refusal;
  for (const path of paths) {
    if (paths.length > MOST_READINGS)
      throw new Refusal("There are too many ways to read that. Put each denominator in brackets.");
    const parser = new Parser(list, path);
    const tree = orRefusal(() => {
      const whole = parser.sum();
      if (parser.at < list.length) parser.expect("end");
      return whole;
    });
    if (tree instanceof Refusal) refusal ??= tree;
    else readings.push({ tree, departures: parser.departures });
    for (let k = path.length; k < parser.taken.length; k++)
      paths.push([...parser.taken.slice(0, k), true]);
  }
  if (!readings.length) throw refusal;
  return readings.sort((a, b) => a.departures - b.departures);
}
