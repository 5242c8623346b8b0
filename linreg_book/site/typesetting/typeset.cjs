// For Node, as the site is built: LaTeX on standard input becomes HTML. See katex.py.
const katex = require(process.argv[2]);

/** @type {[string, boolean][]} */
const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const typeset = formulas.map(([latex, displayMode]) =>
  katex.renderToString(latex, { displayMode, strict: false }),
);
process.stdout.write(JSON.stringify(typeset));
