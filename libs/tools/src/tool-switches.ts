import type { ToolSwitches } from "./server-spec.ts";

/** `tavily-search` is `tavily_search`, and a model knows `files.read` as `files_read`. */
const plain = (name: string) => name.replaceAll(/[^\p{L}\p{N}*]/gu, "_").toLowerCase();

/** Some clients show a tool with its server's name before it, and people copy that. */
function matches(pattern: string, server: string, tool: string): boolean {
  if (plain(pattern) === plain(`${server}_${tool}`)) return true;
  return new RegExp(`^${plain(pattern).replaceAll(/\*+/g, ".*")}$`, "u").test(plain(tool));
}

export function isSwitchedOff(server: string, tool: string, switches?: ToolSwitches): boolean {
  if (!switches) return false;
  const listed = (names: string[]) => names.some((name) => matches(name, server, tool));
  return listed(switches.off) || !switches.only.every(listed);
}

/** A misspelt name would leave its tool on. */
export function unmatchedSwitches(
  server: string,
  tools: string[],
  switches?: ToolSwitches,
): string[] {
  const names = [switches?.off ?? [], ...(switches?.only ?? [])].flat();
  return names.filter((name) => !tools.some((tool) => matches(name, server, tool)));
}
