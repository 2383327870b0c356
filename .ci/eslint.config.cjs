const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    rules: {
      // tsc knows the browser's names, and reports any other.
      "no-undef": "off",
      // The scripts read and write a terminal's sequences.
      "no-control-regex": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Text must stay text." }))],
    },
  },
];
