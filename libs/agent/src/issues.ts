import { faultsIn } from "@tripmate/contracts/refuse";
import type { z } from "zod";

const MOST_TOLD = 3;

/** `whole` is the name of what was parsed. */
export function describeIssues(error: z.ZodError, whole: string): string {
  const faults = faultsIn(error).slice(0, MOST_TOLD);
  return faults.map(({ path, message }) => `${path.join(".") || whole}: ${message}`).join("; ");
}
