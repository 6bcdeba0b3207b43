import { z } from "zod";
import { Editing } from "./edits.ts";

export const Action = z.enum(["approve", "amend", "revise", "reject"]);
export type Action = z.infer<typeof Action>;

export const Decision = z.object({
  action: Action,
  actor: z.string(),
  at: z.iso.datetime(),
  feedback: z.string().nullable(),
  ...Editing.shape,
});
export type Decision = z.infer<typeof Decision>;
