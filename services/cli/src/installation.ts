import { createRequire } from "node:module";
import { z } from "zod";

/** In the bundle, "tripmate" is this very package, wherever and however it was installed. */
const require = createRequire(import.meta.url);

export const cliScript = (): string => require.resolve("tripmate/cli");

export const mcpServerScript = (name: string): string => require.resolve(`tripmate/mcp/${name}`);

export const packageVersion = (): string =>
  z.object({ version: z.string() }).parse(require("tripmate/package.json")).version;
