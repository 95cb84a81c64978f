import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Text is never markup." })),
      ],
    },
  },
  {
    files: ["client-web/src/**"],
    languageOptions: { globals: globals.browser },
    rules: { "max-lines-per-function": ["error", 60] },
  },
  // A test hands some of its functions to the browser.
  { files: ["tests/client-web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
