// Loads the agents in a user's own files. Whatever is wrong with one is told with its file's name.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BadAgent } from "@tripmate/agent/definition";
import { queueNameOf, type AgentProfile } from "@tripmate/contracts/agents";
import { messageOf, type Service } from "@tripmate/platform";
import { UsageError } from "./exit.ts";

export interface AgentFile {
  /** Absolute. */
  readonly path: string;
  /** The name of its queue, and so of its service. */
  readonly queue: string;
  readonly profile: AgentProfile;
  readonly service: Service;
}

async function defaultExportOf(path: string): Promise<unknown> {
  if (!existsSync(path)) throw new BadAgent("there is no such file");
  try {
    return ((await import(pathToFileURL(path).href)) as { default?: unknown }).default;
  } catch (error) {
    const problem = messageOf(error);
    throw new BadAgent(
      problem.startsWith("Cannot find package 'tripmate'")
        ? "it imports tripmate/agent, so it must be in a project that has tripmate installed"
        : `it cannot be loaded: ${problem}`,
    );
  }
}

async function loadAgentFile(file: string): Promise<AgentFile> {
  function refuse(error: unknown): never {
    throw error instanceof BadAgent ? new UsageError(`${file}: ${error.message}`) : error;
  }
  const path = resolve(file);
  const { fromDefinition, serveOutsideAgent } = await import("@tripmate/agent");
  try {
    const agent = fromDefinition(await defaultExportOf(path));
    const start = serveOutsideAgent(agent);
    const service: Service = (host) => start(host).catch(refuse);
    return { path, queue: queueNameOf(agent.name), profile: agent.profile, service };
  } catch (error) {
    refuse(error);
  }
}

/** An agent can register only once the one that it follows has, so that one starts a stage earlier. */
function inStages(agents: readonly AgentFile[]): AgentFile[][] {
  const [first] = agents;
  if (!first) return [];
  const follows = ({ profile: { after } }: AgentFile) =>
    agents.some(({ profile }) => profile.name === after);
  if (agents.every(follows)) {
    const names = agents.map(({ profile }) => profile.name).join(", ");
    throw new UsageError(`${first.path}: after: leads round in a circle, among ${names}`);
  }
  return [agents.filter((agent) => !follows(agent)), ...inStages(agents.filter(follows))];
}

/** The agents in these files, in the stages in which they can start. Throws `UsageError`. */
export async function loadAgentFiles(files: readonly string[]): Promise<AgentFile[][]> {
  const agents = new Map<string, AgentFile>();
  for (const file of files) {
    const agent = await loadAgentFile(file);
    const holder = agents.get(agent.queue);
    if (holder && holder.path !== agent.path) {
      throw new UsageError(`${file}: name: ${agent.profile.name} is taken by ${holder.path}`);
    }
    agents.set(agent.queue, agent);
  }
  return inStages([...agents.values()]);
}

export const servicesOf = (stages: readonly AgentFile[][]): Record<string, Service> =>
  Object.fromEntries(stages.flat().map(({ queue, service }) => [queue, service]));
