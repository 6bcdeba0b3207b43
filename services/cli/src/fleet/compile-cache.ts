import module from "node:module";
import type { Env } from "@tripmate/platform";
import { cacheFolder } from "@tripmate/platform/programs";

/** Node 20 has no compile cache. */
const node = module as { enableCompileCache?: (folder: string) => unknown };

/**
 * Has Node keep the compiled form of what is imported from now on, for the next command. Gives the
 * settings with which our MCP servers do the same. A folder that cannot be written does no harm.
 */
export function keepCompiledCode(env: Env): Env {
  const folder = env["NODE_COMPILE_CACHE"] || cacheFolder("compiled", env);
  node.enableCompileCache?.(folder);
  return { ...env, NODE_COMPILE_CACHE: folder };
}
