import { startTestPostgres } from "@tripmate/testing/postgres";
import { startReceiver } from "@tripmate/testing/receiver";
import { withFleet } from "../fleet/trips.ts";
import type { BenchOptions } from "../measure.ts";
import { measureLeftovers } from "./leftovers.ts";
import { measureReads } from "./reads.ts";

/** What an archived run leaves in Redis, and how reading grows with the size of the archive. */
export async function archive({ runs = 1_000_000 }: BenchOptions) {
  const [postgres, receiver] = await Promise.all([startTestPostgres(), startReceiver()]);
  const env = {
    TRIPMATE_DATABASE_URL: postgres.url,
    TRIPMATE_ARCHIVE_AFTER_SECONDS: "0",
    TRIPMATE_WEBHOOK_ALLOW: receiver.host,
  };
  try {
    return await withFleet({ layout: "one-process", env }, async (fleet) => {
      const redis_bytes_per_archived_run = await measureLeftovers(fleet, receiver);
      await fleet.stop();
      return { redis_bytes_per_archived_run, ...(await measureReads(fleet, postgres, runs)) };
    });
  } finally {
    await Promise.all([postgres.close(), receiver.close()]);
  }
}
