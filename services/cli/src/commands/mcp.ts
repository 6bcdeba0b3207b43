import { once } from "node:events";
import { pathToFileURL } from "node:url";
import type { Env } from "@tripmate/platform";
import { EXIT } from "../exit.ts";
import { mcpServerScript } from "../installation.ts";

export interface McpOptions {
  readonly port: string;
  readonly host?: string;
}

/** This process becomes the server's own script, which then handles signals and exits by itself. */
export async function mcp(name: string, options: McpOptions, env: Env): Promise<number> {
  const script = mcpServerScript(name);
  const host = options.host ?? env["TRIPMATE_HOST"] ?? "";
  process.argv = [process.execPath, script, "--http", `--port=${options.port}`, `--host=${host}`];
  process.channel?.unref();
  await import(pathToFileURL(script).href);
  await once(process, "beforeExit");
  return Number(process.exitCode ?? EXIT.ok);
}
