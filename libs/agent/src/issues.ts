import type { z } from "zod";

const MOST_TOLD = 3;
const LONGEST_NAME = 60;

/** Names each bad field and never repeats its value. `whole` is the name of what was parsed. */
export function describeIssues({ issues }: z.ZodError, whole: string): string {
  const faults = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({ path: [...issue.path, key], message: "is not a known field" }))
      : [issue],
  );
  return faults
    .slice(0, MOST_TOLD)
    .map(({ path, message }) => `${path.join(".").slice(0, LONGEST_NAME) || whole}: ${message}`)
    .join("; ");
}
