// Copies the few files of Swagger UI that /docs needs, so that installs need not carry the package.
import { cpSync } from "node:fs";

const FILES = ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE", "NOTICE"];

for (const file of FILES) {
  cpSync(new URL(import.meta.resolve(`swagger-ui-dist/${file}`)), `assets/api-docs/vendor/${file}`);
}
