import type { Guardrail } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { guardByModel } from "./by-model.ts";
import { guardByRules } from "./by-rules.ts";

export { guardByModel, guardByRules };
export { refusalFor, type GuardOptions } from "./verdicts.ts";

/** For a remark on a trip that is under way: feedback, or the answer to a question. */
export async function guardRemark(text: string, model: Model | undefined): Promise<Guardrail> {
  const options = { kind: "feedback" } as const;
  return model ? await guardByModel(model, text, options) : guardByRules(text, options);
}
