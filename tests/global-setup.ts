import { tmpdir } from "node:os";
import { MCP_SERVERS, mcpUrlSetting } from "@tripmate/cli/registry";
import { ensureRedisProgram } from "@tripmate/local-redis";
import { freePort } from "@tripmate/platform/ports";
import { SHARED_MCP_URLS } from "@tripmate/testing/shared-mcp";
import { cleanEnv } from "./harness/cli.ts";
import { FleetProcess } from "./harness/fleet-process.ts";

/** Once, so that test files running side by side do not each start an install or our MCP servers. */
export async function setup(): Promise<() => Promise<unknown>> {
  if (process.env[SHARED_MCP_URLS]) return () => Promise.resolve();
  await ensureRedisProgram(process.env, console.error);
  const urls: Record<string, string> = {};
  const servers: FleetProcess[] = [];
  for (const name of MCP_SERVERS) {
    const port = String(await freePort());
    urls[mcpUrlSetting(name)] = `http://127.0.0.1:${port}/mcp`;
    const options = { cwd: tmpdir(), env: cleanEnv(), onLog: () => undefined };
    servers.push(new FleetProcess([`mcp-${name}`], ["mcp", name, "--port", port], options));
  }
  await Promise.all(servers.map((server) => server.start()));
  process.env[SHARED_MCP_URLS] = JSON.stringify(urls);
  return () => Promise.all(servers.map((server) => server.kill()));
}
