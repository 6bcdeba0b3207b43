// Checks what a user's file declares.
import { AgentName, BriefField, prose, text, type AgentProfile } from "@tripmate/contracts";
import { z } from "zod";
import { describeIssues } from "./issues.ts";
import type { AgentDefinition } from "./public.ts";

/** Stops the worker. Its message is all that the user needs. */
export class BadAgent extends Error {
  override readonly name = "BadAgent";
}

const Keywords = z.strictObject({ keywords: z.array(prose(60)).min(1).max(50) });

const Definition = z.strictObject(
  {
    name: AgentName,
    title: text(60).optional(),
    description: text(300),
    after: AgentName.optional(),
    when: z.union([z.literal("always"), Keywords], 'must be "always" or { keywords: ["word"] }'),
    dependsOn: z.array(BriefField).default(BriefField.options),
    tools: z.array(text(200)).max(50).default([]),
    version: z.int().min(1).default(1),
    run: z.custom<AgentDefinition["run"]>((run) => typeof run === "function", "must be a function"),
  },
  { error: ({ code }) => (code === "invalid_type" ? "must be defineAgent({ … })" : undefined) },
);

/** "lounge_agent" is "Lounge". */
function titleFrom(name: string): string {
  const words = name.replace(/_agent$/, "").replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function parseDefinition(value: unknown) {
  const parsed = Definition.safeParse(value);
  if (!parsed.success) throw new BadAgent(describeIssues(parsed.error, "the default export"));
  const { run, title, after = null, dependsOn, ...declared } = parsed.data;
  const profile: AgentProfile = {
    ...declared,
    title: title ?? titleFrom(declared.name),
    after,
    depends_on: dependsOn,
  };
  return { profile, run };
}
