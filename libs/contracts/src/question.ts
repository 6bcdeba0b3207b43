import { z } from "zod";

/** What a run asks its submitter before it plans. Any text answers it; `options` are likely ones. */
export const InputQuestion = z.object({ text: z.string(), options: z.array(z.string()) });
export type InputQuestion = z.infer<typeof InputQuestion>;
