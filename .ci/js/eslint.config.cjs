module.exports = [
  require("@eslint/js").configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
  },
  {
    rules: {
      // Files share a scope, which only the type checker sees whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", ignoreRestSiblings: true }],
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
