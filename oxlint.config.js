/** Each library may import only those in earlier layers. Services and MCP servers import any. */
const LAYERS = [
  ["contracts", "platform"],
  ["travel", "engine", "models", "tools", "mcp-host", "http", "client", "local-redis"],
  ["reading", "itinerary", "documents", "archive"],
  ["understanding", "workflow", "threads", "webhooks"],
  ["agent"],
];
const TESTS = ["**/*.test.ts", "**/*.fixture.ts"];

/** With the category "correctness", these match typescript-eslint's `strictTypeChecked`. */
const STRICT_RULES = {
  "no-array-constructor": "error",
  "no-case-declarations": "error",
  "no-empty": "error",
  "no-fallthrough": "error",
  "no-prototype-builtins": "error",
  "no-regex-spaces": "error",
  "no-unexpected-multiline": "error",
  "no-useless-assignment": "error",
  "no-useless-constructor": "error",
  "no-var": "error",
  "prefer-const": "error",
  "prefer-rest-params": "error",
  "prefer-spread": "error",
  "preserve-caught-error": "error",
  "typescript/no-deprecated": "error",
  "typescript/no-dynamic-delete": "error",
  "typescript/no-empty-object-type": "error",
  "typescript/no-explicit-any": "error",
  "typescript/no-extraneous-class": "error",
  "typescript/no-generated-empty-object-type": "error",
  "typescript/no-invalid-void-type": "error",
  "typescript/no-misused-promises": "error",
  "typescript/no-mixed-enums": "error",
  "typescript/no-namespace": "error",
  "typescript/no-non-null-asserted-nullish-coalescing": "error",
  "typescript/no-non-null-assertion": "error",
  "typescript/no-require-imports": "error",
  "typescript/no-unnecessary-boolean-literal-compare": "error",
  "typescript/no-unnecessary-condition": "error",
  "typescript/no-unnecessary-template-expression": "error",
  "typescript/no-unnecessary-type-arguments": "error",
  "typescript/no-unnecessary-type-assertion": "error",
  "typescript/no-unnecessary-type-constraint": "error",
  "typescript/no-unnecessary-type-conversion": "error",
  "typescript/no-unnecessary-type-parameters": "error",
  "typescript/no-unsafe-argument": "error",
  "typescript/no-unsafe-assignment": "error",
  "typescript/no-unsafe-call": "error",
  "typescript/no-unsafe-class-instance-assignment": "error",
  "typescript/no-unsafe-enum-assignment": "error",
  "typescript/no-unsafe-enum-comparison": "error",
  "typescript/no-unsafe-function-type": "error",
  "typescript/no-unsafe-member-access": "error",
  "typescript/no-unsafe-return": "error",
  "typescript/only-throw-error": "error",
  "typescript/prefer-literal-enum-member": "error",
  "typescript/prefer-promise-reject-errors": "error",
  "typescript/prefer-reduce-type-parameter": "error",
  "typescript/prefer-return-this-type": "error",
  "typescript/related-getter-setter-pairs": "error",
  "typescript/require-await": "error",
  "typescript/unified-signatures": "error",
  "typescript/use-unknown-in-catch-callback-variable": "error",
  "typescript/ban-ts-comment": ["error", { minimumDescriptionLength: 10 }],
  "typescript/restrict-plus-operands": [
    "error",
    {
      allowAny: false,
      allowBoolean: false,
      allowNullish: false,
      allowRegExp: false,
      allowNumberAndString: false,
    },
  ],
  "typescript/return-await": ["error", "error-handling-correctness-only"],
};

function restrictImports(files, forbidden) {
  const patterns = [
    { group: forbidden, message: "That import breaks the layering in docs/architecture.md." },
    { regex: "^(\\.\\./)+.*/src/", message: "Import another workspace by its package name." },
  ];
  return {
    files,
    excludeFiles: TESTS,
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

function mayImport(files, workspaces) {
  const exceptions = workspaces.flatMap((name) => [`!@tripmate/${name}`, `!@tripmate/${name}/**`]);
  return restrictImports(files, ["@tripmate/**", ...exceptions]);
}

/** @type {import("oxlint").OxlintConfig} */
export default {
  ignorePatterns: ["**/assets"],
  plugins: ["eslint", "typescript"],
  categories: { correctness: "error" },
  rules: {
    ...STRICT_RULES,
    curly: ["error", "multi-line"],
    eqeqeq: "error",
    "no-unused-vars": ["error", { ignoreRestSiblings: true, varsIgnorePattern: "^_$" }],
    "typescript/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "typescript/require-array-sort-compare": "off",
    "typescript/restrict-template-expressions": ["error", { allowNumber: true }],
    "typescript/switch-exhaustiveness-check": [
      "error",
      { considerDefaultExhaustiveForUnions: true },
    ],
  },
  overrides: [
    ...LAYERS.flatMap((layer, depth) =>
      layer.map((name) => mayImport([`libs/${name}/**`], LAYERS.slice(0, depth).flat())),
    ),
    mayImport(["services/**", "mcp-servers/**"], LAYERS.flat()),
    restrictImports(["services/cli/**"], ["@tripmate/testing", "@tripmate/testing/**"]),
  ],
};
