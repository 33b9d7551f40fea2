import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error" } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // The test runner waits for each test itself.
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
      ],
    },
  },
];
