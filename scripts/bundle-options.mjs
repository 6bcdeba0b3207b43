/**
 * Packages are inlined, because reading their thousands of files takes most of a process's
 * start-up. Those named here find files of their own at run time, or are seldom loaded. The licence
 * of `opening_hours`, LGPL-3.0, asks that users can replace it.
 */
const EXTERNAL = [
  "@opentelemetry/*",
  "pg",
  "pino",
  "date-holidays",
  "wtf_wikipedia",
  "opening_hours",
];

/** Backends that BullMQ can use, and we do not. */
const UNUSED = ["redis", "bullmq-otel"];

/** @type {import("esbuild").BuildOptions} */
export const NODE_BUNDLE = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // V8 keeps every source in memory, at two bytes a character if one comment is not Latin-1.
  // Names are left alone, for the sake of stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  // For the stack traces in logs, which need only names and lines.
  sourcemap: true,
  sourcesContent: false,
  legalComments: "none",
  mainFields: ["module", "main"],
  external: [...EXTERNAL, ...UNUSED],
  // Inlined CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
};
