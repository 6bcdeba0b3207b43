import type { Requirement, RequirementSource } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { applyStatements } from "./apply/index.ts";
import { readByModel } from "@tripmate/reading/model/index";
import type { ReadingTools } from "@tripmate/reading/places/atlas";
import { readByRules } from "@tripmate/reading/rules/index";
import {
  unread,
  type ReaderResult,
  type Setting,
  type Statement,
} from "@tripmate/reading/statement";

export type Understood = Omit<ReaderResult, "statements"> & { requirements: Requirement[] };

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
