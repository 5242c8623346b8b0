// Put a Chinese query into the book's English words. The glossary supplies the technical terms.

/** The everyday words of a question. They are model-written, as the glossary's names are. */
const EVERYDAY = `
太大 过大: too large diverge
太小 过小: too small crawl
发散 不收敛: diverge
收敛: converge
震荡 振荡: oscillate
不可逆 奇异: singular
可逆 逆: inverse
矩阵: matrix
向量: vector
解 解析解 闭式解: closed form solution
推导 证明: derivation
公式: formula
选择 选 确定: choosing
参数 超参数: lambda parameter
几何: geometry projection
正则: regularisation
稀疏: sparse zero
误差: error
损失: loss
数据: data
样本: sample
特征: feature
变量: variable
平方: square
除以: divide
假设: assumptions
局部: local
全局: global
最优 最小: minimum
速度 复杂度: cost work
预测: prediction
缺失: missing
分析: analysis
区别 比较: compare`;
const IGNORED = new Set(
  "的 了 吗 呢 和 与 是 在 会 要 有 用 为 什么 为什么 怎么 怎样 怎么办 如何 产生 解决 意义 意思".split(
    " ",
  ),
);
const HAN = /\p{Script=Han}/u;

/**
 * @param {{names: string[], chinese: string[]}[]} terms
 * @returns {(query: string) => string} which leaves any word that it does not know as it is
 */
export function translator(terms) {
  /** @type {Map<string, string>} */
  const english = new Map([...IGNORED].map((word) => [word, ""]));
  for (const [words, meaning] of EVERYDAY.trim()
    .split("\n")
    .map((line) => line.split(": ")))
    for (const word of words.split(" ")) english.set(word, meaning);
  for (const { names, chinese } of terms)
    for (const name of chinese) english.set(name.toLowerCase().replace(/\s/g, ""), names[0]);

  return (query) => {
    if (!HAN.test(query)) return query;
    const name = english.get(query.toLowerCase().replace(/\s/g, ""));
    if (name) return name;
    const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
    // The segmenter can cut a technical term into several words, or join two words that we know.
    // So we cut its unknown words into characters, and then take the longest runs that we know.
    const pieces = [...segmenter.segment(query.toLowerCase())].flatMap(({ segment }) =>
      english.has(segment) || !HAN.test(segment) ? [segment] : [...segment],
    );
    let translated = "";
    for (let start = 0, end; start < pieces.length; start = end) {
      end = pieces.length;
      while (end > start + 1 && !english.has(pieces.slice(start, end).join(""))) end--;
      const word = pieces.slice(start, end).join("");
      translated += english.has(word) ? ` ${english.get(word)} ` : word;
    }
    return translated;
  };
}
