// `npm run lint` runs ESLint from the repository's root, so these paths start there.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bindings/js/lib/generated", "bindings/js/types"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/cli/src/commands/view/page/**", "bindings/js/lib/**"],
    languageOptions: { globals: globals.browser },
    rules: { "max-lines-per-function": ["error", 60] },
  },
  // A test also has functions that run in the page.
  {
    files: ["xtask/e2e/**", "bindings/js/test/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
