import type { Requirement, RequirementSource } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { applyStatements } from "./apply/index.ts";
import { readByModel } from "./model/index.ts";
import type { ReadingTools } from "./places/atlas.ts";
import { readByRules } from "./rules/index.ts";
import { unread, type Reading, type Setting, type Statement } from "./statement.ts";

export type Understood = Omit<Reading, "statements"> & { requirements: Requirement[] };

const MOST_STATEMENTS = 120;

/** Each statement is held against every other, so a text may make only so many. The rest is unread. */
function bounded(statements: Statement[], text: string): Statement[] {
  const offsets = statements.slice(MOST_STATEMENTS).map(({ offset }) => offset ?? 0);
  if (offsets.length === 0) return statements;
  const offset = Math.min(...offsets);
  const reason = `Only the first ${MOST_STATEMENTS} things that a text says are read.`;
  return [
    ...statements.slice(0, MOST_STATEMENTS),
    { ...unread(reason), quote: text.slice(offset), offset },
  ];
}

/** Reads a text, with the model if there is one and never with both, and applies it to the trip. */
export async function understand(
  { text, source }: { text: string; source: RequirementSource },
  setting: Setting,
  { tools, model }: { tools: ReadingTools; model?: Model | undefined },
): Promise<Understood> {
  const { statements, ...reading } = model
    ? await readByModel(text, setting, tools, model)
    : await readByRules(text, setting, tools);
  return { ...reading, requirements: applyStatements(bounded(statements, text), source, setting) };
}
