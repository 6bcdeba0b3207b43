// For a fleet that lasts one command, and spends most of that on compiling its own code.
import module from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Env } from "@tripmate/platform";
import { cacheFolder } from "@tripmate/platform/programs";

/** Node 20 has no compile cache. */
const node = module as { enableCompileCache?: (folder: string) => unknown };

/** V8's optimizing compilers would take a sixth of the command's CPU, and it ends before they repay that. */
export const NO_OPTIMIZING = [
  "--no-opt",
  "--no-maglev",
  "--no-wasm-tier-up",
  "--no-wasm-dynamic-tiering",
];

/**
 * Stops optimizing, and has Node keep the compiled form of what is imported from now on, for the
 * next command. Gives the settings with which our MCP servers keep theirs. A folder that cannot be
 * written does no harm.
 */
export function startQuickly(env: Env): Env {
  for (const flag of NO_OPTIMIZING) setFlagsFromString(flag);
  const folder = env["NODE_COMPILE_CACHE"] || cacheFolder("compiled", env);
  node.enableCompileCache?.(folder);
  return { ...env, NODE_COMPILE_CACHE: folder };
}
