import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["harness/golden/**", "harness/cli/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The files are joined into one script, so a name at the top of one is for all of them.
      // TypeScript sees them together, and finds any name that none declares.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
