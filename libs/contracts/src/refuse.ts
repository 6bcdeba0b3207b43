import { z } from "zod";

/** Reports a problem with one field from a rule that spans several. */
export function refuserFor(context: z.RefinementCtx) {
  return (field: string, message: string) => {
    context.addIssue({ code: "custom", path: [field], message });
    return z.NEVER;
  };
}
