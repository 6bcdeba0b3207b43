import { TripMateClient } from "@tripmate/client/client";
import type { Me } from "@tripmate/contracts";
import { statusOf } from "./errors.ts";

/** Who the browser's cookie stands for, if anybody. */
export function readSession(url: string): Promise<Me | null> {
  return new TripMateClient({ url }).call("whoAmI").catch((error: unknown) => {
    if (statusOf(error) !== 401) throw error;
    return null;
  });
}

export async function endSession(url: string): Promise<void> {
  const { ok } = await fetch(`${url}auth/sign-out`, { method: "POST" });
  if (!ok) throw new Error("You are still signed in. Try again shortly.");
}
