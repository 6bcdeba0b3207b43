import type { Requirement, RequirementSource } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { applyStatements } from "./apply/index.ts";
import { readByModel } from "./model/index.ts";
import type { ReadingTools } from "./places/atlas.ts";
import { readByRules } from "./rules/index.ts";
import type { Reading, Setting } from "./statement.ts";

export type Understood = Omit<Reading, "statements"> & { requirements: Requirement[] };

/** Reads a text, with the model if there is one and never with both, and applies it to the trip. */
export async function understand(
  { text, source }: { text: string; source: RequirementSource },
  setting: Setting,
  { tools, model }: { tools: ReadingTools; model?: Model | undefined },
): Promise<Understood> {
  const { statements, ...reading } = model
    ? await readByModel(text, setting, tools, model)
    : await readByRules(text, setting, tools);
  return { ...reading, requirements: applyStatements(statements, source, setting) };
}
