import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";
import { outlines } from "./scripts/outlines.ts";

/** The font's licence must travel with it, and Vite collects only those of scripts. */
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const file = createRequire(import.meta.url).resolve("@fontsource/fraunces/LICENSE");
    this.emitFile({ type: "asset", fileName: "FONT-LICENSE.txt", source: readFileSync(file) });
  },
};

const DESCRIBE_CALL = /\.describe\(\s*"[^"\\]*",?\s*\)/g;
const PROSE_FIELD = /^\s*(summary|description):(\s*"[^"\\]*"\s*\+?)+,$/gm;

/** The descriptions of schemas and routes serve the OpenAPI document, and would only weigh a page down. */
const withoutDescriptions: Plugin = {
  name: "without-descriptions",
  transform: {
    filter: { id: /libs[\\/]contracts[\\/]src/ },
    handler: (code) => code.replaceAll(DESCRIBE_CALL, "").replaceAll(PROSE_FIELD, ""),
  },
};

/** Each of zod's types holds on to its JSON Schema writer, which no page calls. */
const withoutJsonSchema: Plugin = {
  name: "without-json-schema",
  transform: {
    filter: { id: /zod[\\/]v4[\\/]classic[\\/]schemas\.js$/ },
    handler: (code) => code.replaceAll(/^ *inst\._zod\.processJSONSchema = .*;$/gm, ""),
  },
};

export default defineConfig({
  // Relative links, so that the fleet can be published under a path.
  base: "./",
  plugins: [outlines(), fontLicence, withoutDescriptions, withoutJsonSchema],
  build: {
    outDir: "assets/console",
    assetsDir: "static",
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    license: { fileName: "LICENSES.md" },
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      input: ["index.html", "review/index.html"],
      // Libraries mark files with "use client", which means nothing without a server renderer.
      onLog: (level, log, show) => {
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") show(level, log);
      },
    },
  },
});
