import { z } from "zod";

/** Where the test run's set-up leaves the addresses of the MCP servers that it started. */
export const SHARED_MCP_URLS = "TEST_MCP_URLS";

const OWN_SOURCES = /^(OPEN_METEO|OPENWEATHER|WIKIVOYAGE|FRANKFURTER)_|^TRIPMATE_MCP_\w+_URL$/;

/**
 * Settings that lead to the offline servers which all test files share, since starting its own is
 * most of what a fleet costs. None for an `env` that asks anything else of them.
 */
export function sharedMcpUrlsFor(env: Record<string, string | undefined>): Record<string, string> {
  const isPlain =
    (env["TRIPMATE_OFFLINE"] ?? "1") === "1" &&
    !Object.keys(env).some((name) => OWN_SOURCES.test(name));
  const urls = isPlain ? process.env[SHARED_MCP_URLS] : undefined;
  return z.record(z.string(), z.string()).parse(JSON.parse(urls ?? "{}"));
}
