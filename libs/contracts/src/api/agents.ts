import { z } from "zod";
import { AgentName, AgentProfile } from "../agents.ts";
import { MAY, pageOf, type Route } from "./route.ts";

export const AgentStatus = z
  .object({
    name: AgentName,
    queue: z.string(),
    workers: z.int(),
    built_in: z.boolean(),
    declaration: AgentProfile.nullable().describe("What its worker registered. Null if built in"),
  })
  .meta({ id: "Agent" });
export type AgentStatus = z.infer<typeof AgentStatus>;

export const AGENT_ROUTES = {
  listAgents: {
    method: "get",
    path: "/v1/agents",
    summary:
      "The specialists that a new run can select: the built-in ones, then those from outside",
    roles: MAY.operate,
    status: 200,
    response: pageOf(AgentStatus),
  },
  removeAgent: {
    method: "delete",
    path: "/v1/agents/{name}",
    summary: "Remove an outside agent. The runs that wait for it go on without it",
    description: "Stop its workers too, since one that starts again registers it again.",
    roles: MAY.operate,
    status: 204,
  },
} as const satisfies Record<string, Route>;
