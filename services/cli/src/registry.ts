import type { Agent } from "@tripmate/agent";
import type { Service } from "@tripmate/platform";

interface Entry {
  /** Imports the service's code, so that a process holds only what it runs. */
  readonly load: () => Promise<{ service: Service }>;
  /** It has a port of its own, so one machine runs one copy. */
  readonly listens?: true;
}

const worker = (loadAgent: () => Promise<{ agent: Agent }>): Entry => ({
  async load() {
    const [{ serveAgent }, { agent }] = await Promise.all([import("@tripmate/agent"), loadAgent()]);
    return { service: serveAgent(agent) };
  },
});

/** Every service of the fleet, by the name of its folder. */
export const SERVICES: Readonly<Record<string, Entry>> = {
  gateway: { load: () => import("@tripmate/gateway"), listens: true },
  approval: { load: () => import("@tripmate/approval"), listens: true },
  supervisor: worker(() => import("@tripmate/supervisor")),
  "flight-agent": worker(() => import("@tripmate/flight-agent")),
  "hotel-agent": worker(() => import("@tripmate/hotel-agent")),
  "weather-agent": worker(() => import("@tripmate/weather-agent")),
  "budget-agent": worker(() => import("@tripmate/budget-agent")),
  "itinerary-agent": worker(() => import("@tripmate/itinerary-agent")),
  "final-agent": worker(() => import("@tripmate/final-agent")),
  assistant: { load: () => import("@tripmate/assistant") },
  notifier: { load: () => import("@tripmate/notifier") },
};

export const SERVICE_NAMES = Object.keys(SERVICES);

/** Our MCP servers that every fleet uses, and can share over HTTP. */
export const MCP_SERVERS = ["atlas", "guide", "weather"];

/** The MCP server that only the assistant uses, and so only a fleet with a model. */
export const WORKBENCH = "workbench";

/** The setting that points workers at a shared MCP server. */
export const mcpUrlSetting = (server: string): string => `TRIPMATE_MCP_${server.toUpperCase()}_URL`;

export async function loadServices(names: readonly string[]): Promise<Record<string, Service>> {
  const loading = Object.entries(SERVICES)
    .filter(([name]) => names.includes(name))
    .map(async ([name, { load }]) => [name, (await load()).service] as const);
  return Object.fromEntries(await Promise.all(loading));
}
