import { MCP_SERVERS, mcpUrlSetting, SERVICE_NAMES, SERVICES } from "@tripmate/cli/registry";
import type { Env } from "@tripmate/platform";
import type { ChildOptions } from "@tripmate/platform/child";
import { freePort } from "@tripmate/platform/ports";
import { sharedMcpUrlsFor } from "@tripmate/testing/shared-mcp";
import { FleetProcess } from "./fleet-process.ts";

export interface LayoutOptions {
  /** By default, all of them. */
  readonly services?: readonly string[];
  /** "one-process", the default, is much the quicker to start. */
  readonly layout?: "one-process" | "process-per-service";
  /** A service named here gets that many processes of its own, whatever the layout. */
  readonly replicas?: Readonly<Record<string, number>>;
  /**
   * Children of each worker process, or processes of this fleet, as they are with a process per
   * service. Otherwise the fleet uses those that all test files share.
   */
  readonly mcp?: "stdio" | "http";
  /** Settings for only the processes that run the named service. */
  readonly serviceEnv?: Readonly<Record<string, Env>>;
}

export async function freeApiPorts() {
  return {
    TRIPMATE_PORT: String(await freePort()),
    TRIPMATE_APPROVAL_PORT: String(await freePort()),
  };
}

export async function layOutMcpServers({ layout, mcp }: LayoutOptions, base: ChildOptions) {
  const processes: FleetProcess[] = [];
  const overHttp = mcp ? mcp === "http" : layout === "process-per-service";
  const urls = mcp || overHttp ? {} : sharedMcpUrlsFor(base.env);
  for (const name of MCP_SERVERS.filter((server) => overHttp && !base.env[mcpUrlSetting(server)])) {
    const port = String(await freePort());
    urls[mcpUrlSetting(name)] = `http://127.0.0.1:${port}/mcp`;
    processes.push(new FleetProcess([`mcp-${name}`], ["mcp", name, "--port", port], base));
  }
  return { processes, urls };
}

export async function layOutServices(options: LayoutOptions, base: ChildOptions) {
  const { services = SERVICE_NAMES, layout, replicas = {}, serviceEnv = {} } = options;
  const serve = (names: readonly string[], ports: Env = {}) => {
    const own = names.reduce<Env>((env, name) => ({ ...env, ...serviceEnv[name] }), ports);
    return new FleetProcess(names, ["serve", ...names], { ...base, env: { ...base.env, ...own } });
  };

  const apart = services.filter((name) => layout === "process-per-service" || name in replicas);
  const together = services.filter((name) => !apart.includes(name));
  const processes = together.length > 0 ? [serve(together)] : [];
  for (const name of apart) {
    for (let copy = 0; copy < (replicas[name] ?? 1); copy++) {
      // The first copy has the fleet's address.
      processes.push(
        serve([name], copy > 0 && SERVICES[name]?.listens ? await freeApiPorts() : {}),
      );
    }
  }
  return processes;
}
