import { z } from "zod";

/** Reports a problem with one field from a rule that spans several. */
export function refuserFor(context: z.RefinementCtx) {
  return (field: string, message: string) => {
    context.addIssue({ code: "custom", path: [field], message });
    return z.NEVER;
  };
}

const LONGEST_KEY = 80;

/** Each bad field by its path. An unknown key is a field of its own, and no value is repeated. */
export function faultsIn({ issues }: z.ZodError): { path: string[]; message: string }[] {
  return issues
    .flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => ({ path: [...issue.path, key], message: "is not a known field" }))
        : [issue],
    )
    .map(({ path, message }) => ({
      path: path.map((key) => String(key).slice(0, LONGEST_KEY)),
      message,
    }));
}
