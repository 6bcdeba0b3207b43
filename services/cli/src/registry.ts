import type { NodeWorker, Specialist } from "@tripmate/agent";
import { AGENT_ORDER, queueNameOf } from "@tripmate/contracts/agents";
import type { Service } from "@tripmate/platform";

interface Entry {
  /** Imports the service's code, so that a process holds only what it runs. */
  readonly load: () => Promise<{ service: Service }>;
  /** It has a port of its own, so one machine runs one copy. */
  readonly listens?: true;
}

type BuiltIn = Specialist & NodeWorker;

/** Its module exports `agent`, or else as its default what `tripmate/agent` defines. */
async function loadSpecialist(name: string): Promise<BuiltIn> {
  const folder = queueNameOf(name).replace(/-agent$/, "");
  const [{ fromDefinition }, module] = await Promise.all([
    import("@tripmate/agent"),
    // The bundler takes in every folder that this matches.
    import(`../../${folder}-agent/src/index.ts`) as Promise<{ agent?: BuiltIn; default?: unknown }>,
  ]);
  return module.agent ?? fromDefinition(module.default);
}

export const loadSpecialists = () => Promise.all(AGENT_ORDER.map(loadSpecialist));

/** Only a worker that selects specialists, or puts their sections together, loads them all. */
const worker = (loadWorker: () => Promise<NodeWorker>, { leads = false } = {}): Entry => ({
  async load() {
    const [{ serveWorker }, own, builtIn] = await Promise.all([
      import("@tripmate/agent"),
      loadWorker(),
      leads ? loadSpecialists() : [],
    ]);
    return { service: serveWorker(own, builtIn) };
  },
});

const specialists = AGENT_ORDER.map((name): [string, Entry] => [
  queueNameOf(name),
  worker(() => loadSpecialist(name), { leads: name === AGENT_ORDER.at(-1) }),
]);

/** Every service of the fleet, by the name of its folder. */
export const SERVICES: Readonly<Record<string, Entry>> = {
  gateway: { load: () => import("@tripmate/gateway"), listens: true },
  approval: { load: () => import("@tripmate/approval"), listens: true },
  supervisor: worker(async () => (await import("@tripmate/supervisor")).agent, { leads: true }),
  ...Object.fromEntries(specialists),
  "final-agent": worker(async () => (await import("@tripmate/final-agent")).agent, { leads: true }),
  assistant: { load: () => import("@tripmate/assistant") },
  notifier: { load: () => import("@tripmate/notifier") },
};

export const SERVICE_NAMES = Object.keys(SERVICES);

/** No service has a dot or a slash in its name. */
export const isFileName = (name: string): boolean => /[./\\]/.test(name);

/** Our MCP servers that every fleet uses, and can share over HTTP. */
export const MCP_SERVERS = ["atlas", "guide", "weather"];

/** The MCP server that only the assistant uses, and so only a fleet with a model. */
export const WORKBENCH = "workbench";

/** The MCP server that only a fleet with one of its adapters on uses. */
export const SUPPLIERS = "suppliers";

/** The setting that points workers at a shared MCP server. */
export const mcpUrlSetting = (server: string): string => `TRIPMATE_MCP_${server.toUpperCase()}_URL`;

export async function loadServices(names: readonly string[]): Promise<Record<string, Service>> {
  const loading = Object.entries(SERVICES)
    .filter(([name]) => names.includes(name))
    .map(async ([name, { load }]) => [name, (await load()).service] as const);
  return Object.fromEntries(await Promise.all(loading));
}
