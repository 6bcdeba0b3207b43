import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** Each library may import only those in earlier layers. Services and MCP servers import any. */
const LAYERS = [
  ["contracts", "platform"],
  ["travel", "engine", "models", "tools", "mcp-host", "http", "client", "local-redis"],
  ["reading", "itinerary", "documents"],
  ["understanding", "workflow", "threads", "webhooks"],
  ["agent"],
];
const TESTS = ["**/*.test.ts", "**/*.fixture.ts"];

function mayImport(files, workspaces) {
  const allowed = workspaces.join("|");
  const patterns = [
    {
      regex: `^@tripmate/(?!(${allowed})(/|$))`,
      message: "That import breaks the layering in docs/architecture.md.",
    },
    { regex: "^(\\.\\./)+.*/src/", message: "Import another workspace by its package name." },
  ];
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["dist", ".cache", "**/assets"] },
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { project: "./tsconfig.json" } },
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-undef": "off",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { ignoreRestSiblings: true, varsIgnorePattern: "^_$" },
      ],
    },
  },
  {
    files: ["services/console/**"],
    languageOptions: { parserOptions: { project: "./services/console/tsconfig.json" } },
  },
  { files: ["**/*.test.ts", "**/*.{js,mjs}"], extends: [tseslint.configs.disableTypeChecked] },
  ...LAYERS.flatMap((layer, depth) =>
    layer.map((name) => mayImport([`libs/${name}/**`], LAYERS.slice(0, depth).flat())),
  ),
  mayImport(["services/**", "mcp-servers/**"], LAYERS.flat()),
  mayImport(["services/cli/**"], ["(?!testing)[a-z-]+"]),
);
