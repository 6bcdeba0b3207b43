import { z } from "zod";
import { Money } from "../basics.ts";
import { Edits } from "../edits.ts";
import { Plan } from "../plan.ts";
import { RequirementOutcome } from "../requirements.ts";

export const PreviewRequest = z.strictObject({
  edits: Edits.refine((edits) => edits.length > 0, "is empty").meta({ minItems: 1 }),
});

export const Preview = z
  .object({
    outcome: z
      .enum(["delivered", "next_stage", "comes_back"])
      .describe("What `amend` with these edits would lead to"),
    notice: z.string().nullable().describe("Why it would come back"),
    next_stage: z.string().nullable().describe("The policy's stage that would decide next"),
    plan: Plan.nullable().describe("Null if the draft would come back unchanged"),
    total: Money.nullable(),
    difference: Money.nullable().describe("From the draft's total"),
    failed_checks: z.array(z.string()),
    edits: z.array(RequirementOutcome).describe("What came of each edit that stands"),
    preview_hash: z.string().nullable().describe("Send it with `amend` to get no other plan"),
  })
  .meta({ id: "Preview" });
export type Preview = z.infer<typeof Preview>;
