import { readFileSync } from "node:fs";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const { browserslist } = JSON.parse(readFileSync(new URL("package.json", import.meta.url)));

export default [
  { ignores: ["**/vendor/"] },
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2023"],
  {
    settings: { browsers: browserslist, lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      // Safari got these two only in 16.4.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-unused-vars": "error",
    },
  },
  // Minifying hides the `if` around a newer API. The bundles are checked for their syntax.
  { files: ["**/built/**"], rules: { "compat/compat": "off", "no-unused-vars": "off" } },
];
