import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["linreg_book/generated/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "A reader's names must stay text. Use textContent." },
      ],
    },
  },
  { files: ["**/*.{cjs,mjs}"], languageOptions: { globals: globals.node } },
];
