import { messageOf, SettingError } from "@tripmate/platform";

/** What one check found. `off` is a part that is not in use, which is no fault. */
export type Finding =
  | { name: string; status: "ok" | "off"; detail: string }
  | { name: string; status: "warning" | "failed"; detail: string; fix: string };

export function failure(name: string, error: unknown, fix: string): Finding {
  return { name, status: "failed", detail: messageOf(error), fix };
}

/** A check that a bad setting stops has nothing to add to the check of the settings. */
export async function unlessMisconfigured(name: string, check: () => Promise<Finding[]>) {
  return check().catch((error: unknown): Finding[] => {
    if (!(error instanceof SettingError)) throw error;
    return [{ name, status: "off", detail: "not tried until the settings are fixed" }];
  });
}
