// Run from the top of the repository, since the page lives outside this folder.
import js from "@eslint/js";
import globals from "globals";

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({
  property,
  message: "Build elements with shell/dom.js, so that text stays text.",
}));

export default [
  js.configs.recommended,
  {
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-var": "error" },
  },
  {
    files: ["node/web/**/*.js", "node/tab/web/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...parsesMarkup], "no-eval": "error" },
  },
  {
    files: ["tests/browser/**/*.js", "node/tab/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
