import { z } from "zod";

export const Action = z.enum(["approve", "amend", "revise", "reject"]);
export type Action = z.infer<typeof Action>;

export const Decision = z.object({
  action: Action,
  actor: z.string(),
  at: z.iso.datetime(),
  feedback: z.string().nullable(),
});
export type Decision = z.infer<typeof Decision>;
