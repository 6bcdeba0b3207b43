import { TripMateClient, TripMateError } from "@tripmate/client";
import { messageOf, SettingError, type Env } from "@tripmate/platform";
import { UsageError } from "../exit.ts";
import { reachFleet } from "./reach.ts";

/** A client's error, as the person at the command line can act on it. */
function explain(error: unknown, url: string): unknown {
  if (error instanceof TripMateError) {
    if (error.status === 401) return new SettingError("TRIPMATE_API_KEY", error.message);
    return [400, 404, 422].includes(error.status) ? new UsageError(error.message) : error;
  }
  // This is how fetch reports a network failure.
  if (error instanceof TypeError && error.cause) {
    return new Error(`Cannot reach the fleet at ${url}: ${messageOf(error.cause)}`);
  }
  return error;
}

export interface Session {
  client: TripMateClient;
  /** Call it after giving a run work: a fleet that ends with this command must do that first. */
  letWork: (runId: string) => Promise<void>;
}

/** Acts on the fleet that `reachFleet` finds, and explains what the API or the network refuses. */
export async function withFleet<Result>(
  env: Env,
  act: (session: Session) => Promise<Result>,
  options?: Parameters<typeof reachFleet>[1],
): Promise<Result> {
  const fleet = await reachFleet(env, options);
  const client = new TripMateClient({ url: fleet.url, apiKey: fleet.key });
  async function letWork(runId: string) {
    if (fleet.close) await client.wait(runId);
  }
  try {
    return await act({ client, letWork });
  } catch (error) {
    throw explain(error, fleet.url);
  } finally {
    await fleet.close?.();
  }
}
