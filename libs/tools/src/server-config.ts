import { contractsOf } from "@tripmate/contracts";
import { createRedactor, readSetting, readSettings, setting } from "@tripmate/platform";
import type { Env, Host, Redact } from "@tripmate/platform";
import { findProgram } from "@tripmate/platform/programs";
import { z } from "zod";
import { readConfigFile } from "./config/file.ts";
import { namesASecret } from "./config/variables.ts";
import type { ServerOff, ServerSpec } from "./server-spec.ts";
import { ADAPTER_SERVER, hasAdapterOn } from "./suppliers/adapters.ts";

const TAVILY_URL = "https://mcp.tavily.com/mcp/";
const OFFLINE: ServerOff = { off: "TRIPMATE_OFFLINE is set" };

/** Our own servers, and the variables that only they may see. */
const OWN_SERVERS = {
  atlas: /^FRANKFURTER_/,
  guide: /^WIKIVOYAGE_/,
  weather: /^(OPEN_METEO|OPENWEATHER)_/,
  workbench: /^(TRIPMATE_(WORKBENCH|IMAGE)_|(OPENAI_API_KEY|XDG_CACHE_HOME|TMPDIR)$)/,
};
const ADAPTER_VARIABLES = /^(TRIPMATE_)?(KIWI|TRIVAGO|OVERPASS)(_|$)/;
const FLEET_VARIABLES = /^(TRIPMATE_(OFFLINE|LOG_LEVEL)|NODE_(DISABLE_)?COMPILE_CACHE)$/;
const CERTIFICATE_VARIABLES = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE)$/;
const UV_VARIABLES = /^(PATH$|UV_)/;

const Settings = z.object({
  TRIPMATE_OFFLINE: setting.flag,
  TRIPMATE_MCP_CONFIG: z.string().optional(),
  TAVILY_API_KEY: setting.apiKey.optional(),
  TAVILY_KEYLESS: setting.flag,
  // Not `setting.httpUrl`: Tavily's own URL ends in a slash, which that would strip.
  TAVILY_MCP_URL: setting.httpUrl.in.optional(),
  AVIATION_STACK_API_KEY: setting.apiKey.optional(),
});
type Settings = z.infer<typeof Settings>;

type ConfigHost = Pick<Host, "env" | "mcpServerScript" | "mcpServerFlags">;
export type ServerConfig = ReadonlyMap<string, ServerSpec | ServerOff>;

function variablesMatching(env: Env, ...patterns: RegExp[]): Record<string, string> {
  const kept = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && patterns.some((pattern) => pattern.test(name)) ? [[name, value]] : [],
  );
  return Object.fromEntries(kept as [string, string][]);
}

function ownServer(name: string, ownVariables: RegExp, host: ConfigHost): ServerSpec {
  const variable = `TRIPMATE_MCP_${name.toUpperCase()}_URL`;
  const url = readSetting(host.env, variable, setting.httpUrl);
  if (url) return { origin: "own", address: { transport: "http", url, headers: {} } };
  const env = variablesMatching(host.env, FLEET_VARIABLES, CERTIFICATE_VARIABLES, ownVariables);
  const args = [...(host.mcpServerFlags ?? []), host.mcpServerScript(name)];
  return { origin: "own", address: { transport: "stdio", command: process.execPath, args, env } };
}

/** Served elsewhere, it has settings of its own, and its list of tools says which are on. */
function adapters(settings: Settings, host: ConfigHost): ServerSpec | ServerOff {
  const spec = ownServer(ADAPTER_SERVER, ADAPTER_VARIABLES, host);
  if (hasAdapterOn(host.env) || spec.address.transport !== "stdio") return spec;
  if (settings.TRIPMATE_OFFLINE) return OFFLINE;
  return { off: "none of TRIPMATE_KIWI, TRIPMATE_TRIVAGO and TRIPMATE_OVERPASS is set" };
}

function tavily(settings: Settings): ServerSpec | ServerOff {
  const { TAVILY_API_KEY: key, TAVILY_KEYLESS: keyless, TAVILY_MCP_URL: url } = settings;
  if (!key && !keyless && !url) return { off: "TAVILY_API_KEY is not set" };
  if (settings.TRIPMATE_OFFLINE && !url) return OFFLINE;
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(!key && keyless && { "X-Tavily-Access-Mode": "keyless" }),
  };
  return { origin: "outside", address: { transport: "http", url: url ?? TAVILY_URL, headers } };
}

function aviationStack(settings: Settings, hostEnv: Env): ServerSpec | ServerOff {
  const key = settings.AVIATION_STACK_API_KEY;
  if (!key) return { off: "AVIATION_STACK_API_KEY is not set" };
  if (settings.TRIPMATE_OFFLINE) return OFFLINE;
  const env = {
    ...variablesMatching(hostEnv, UV_VARIABLES, CERTIFICATE_VARIABLES),
    AVIATION_STACK_API_KEY: key,
  };
  // Even for an installed tool uvx must write, which a read-only container does not allow.
  const command = findProgram(["aviationstack-mcp"], hostEnv);
  if (command) {
    return { origin: "outside", address: { transport: "stdio", command, args: [], env } };
  }
  // Some releases accept any version of `mcp`, yet import a module that 2.0 removed.
  const args = ["--with", "mcp<2", "aviationstack-mcp"];
  return { origin: "outside", address: { transport: "stdio", command: "uvx", args, env } };
}

/** The default servers, then the operator's, which replace those of the same name. */
export function readServerConfig(host: ConfigHost): ServerConfig {
  const settings = readSettings(Settings, host.env);
  const file = settings.TRIPMATE_MCP_CONFIG;
  const defaults: ServerConfig = new Map([
    ...Object.entries(OWN_SERVERS).map(
      ([name, variables]) => [name, ownServer(name, variables, host)] as const,
    ),
    ["tavily", tavily(settings)],
    ["aviationstack", aviationStack(settings, host.env)],
    [ADAPTER_SERVER, adapters(settings, host)],
  ]);
  return file ? new Map([...defaults, ...readConfigFile(file, host.env, defaults)]) : defaults;
}

/** A server of such a name has a job of its own, even the operator's, and is never a supplier. */
export const isSourceName = (name: string): boolean =>
  Object.hasOwn(OWN_SERVERS, name) || contractsOf(name).length > 0;

function credentialsIn({ address, secrets = [] }: ServerSpec): string[] {
  const named =
    address.transport === "stdio"
      ? Object.entries(address.env)
      : [...Object.entries(address.headers), ...new URL(address.url).searchParams];
  return named
    .filter(([name]) => namesASecret(name))
    .map(([, value]) => value.replace(/^(Bearer|Basic) /i, ""))
    .concat(secrets);
}

/** Blanks out the environment's secrets and those written in the operator's file. */
export function redactorFor(config: ServerConfig, env: Env): Redact {
  const servers = [...config.values()];
  return createRedactor(
    env,
    servers.flatMap((server) => ("off" in server ? [] : credentialsIn(server))),
  );
}
