import type { AgentProfile } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { parseDefinition } from "./definition.ts";
import { defineSpecialist, type NodeWorker } from "./node-worker.ts";
import { findingsFrom } from "./output.ts";
import type { AgentContext } from "./public.ts";
import type { Specialist } from "./specialist.ts";
import { specialistFrom } from "./team.ts";

export type DeclaredAgent = Specialist &
  NodeWorker<"get_exchange_rate"> & { profile: AgentProfile };

const OUTPUT_TOKENS = 500;

function modelFor(name: string, model: Model): AgentContext["model"] {
  return {
    ask: ({ instructions, data = {}, schema, maxOutputTokens = OUTPUT_TOKENS }) =>
      model.ask({ name, instructions, data, schema, maxOutputTokens }),
  };
}

/** Makes a specialist of what `defineAgent` was given. Throws `BadAgent`. */
export function fromDefinition(definition: unknown): DeclaredAgent {
  const { profile, run } = parseDefinition(definition);
  const specialist = defineSpecialist({
    ...specialistFrom(profile),
    tools: ["get_exchange_rate"],
    usesModel: true,
    async run({ brief, state, tools, toolsNamed, model, signal }) {
      const returned = await run({
        ...structuredClone({ brief, findings: state.findings }),
        tools: toolsNamed(profile.tools) as AgentContext["tools"],
        model: model ? modelFor(profile.name, model) : null,
        signal,
      });
      return findingsFrom(returned, profile.title, tools);
    },
  });
  return { ...specialist, profile };
}
