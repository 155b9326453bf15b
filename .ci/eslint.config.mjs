import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc", "createContextualFragment"];
const message = "Text from scripts and documents must stay text: use textContent.";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  {
    // Classic scripts for Chromium 74. They share globals, which the type check follows from file to file.
    files: ["cep-extension/**/*.js"],
    languageOptions: { ecmaVersion: 2019, sourceType: "script", globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message })),
        { object: "document", property: "write", message },
      ],
    },
  },
  { files: [".ci/**"], languageOptions: { globals: globals.node } },
  // Browser tests hold functions that run in the page.
  { files: ["tests/node/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
