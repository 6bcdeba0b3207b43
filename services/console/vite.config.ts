import { defineConfig } from "vite";
import { outlines } from "./scripts/outlines.ts";

export default defineConfig({
  // Relative links, so that the fleet can be published under a path.
  base: "./",
  plugins: [outlines()],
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
