import { readFileSync } from "node:fs";

const { browserslist } = JSON.parse(readFileSync(new URL("package.json", import.meta.url)));

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      {
        browsers: browserslist,
        ignorePartialSupport: true,
        // Only Safari on a Mac lacks the first two, and has no use for them. Without the third,
        // a card prints with the browser's own margins.
        ignore: ["css-touch-action", "text-size-adjust", "css-paged-media"],
      },
    ],
    // The plugin does not know these.
    "function-disallowed-list": ["color-mix", "light-dark", "linear", "round", "sin", "cos"],
    "at-rule-disallowed-list": ["property", "scope", "starting-style"],
    "property-disallowed-list": [
      ["text-decoration"],
      { message: "Before 26.2, Safari drops this shorthand if it has a colour or a thickness. Use text-decoration-line and its kin." },
    ],
  },
};
