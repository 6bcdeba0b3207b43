import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "@tripmate/platform";
import { keyPlainHashes, type LinkSigner } from "@tripmate/workflow";

/** Again and again, since a replica of an earlier version may still be writing plain hashes. */
const EVERY_MS = 6 * 3_600_000;
const AFTER_FAILURE_MS = 60_000;

/** Keys the hashes of the decision records that an earlier version wrote, in the background. */
export function hostRehashing(host: Host, signer: LinkSigner): void {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function rehash(): Promise<void> {
    while (!signal.aborted) {
      let pauseMs = EVERY_MS;
      try {
        const records = await keyPlainHashes(host.store, signer, signal);
        if (records > 0) host.log.info({ records }, "keyed the hashes of earlier decisions");
      } catch (err) {
        host.log.warn({ err }, "could not key the hashes of earlier decisions yet");
        pauseMs = AFTER_FAILURE_MS;
      }
      await sleep(pauseMs, null, { signal }).catch(() => undefined);
    }
  }

  const rehashing = rehash();
  host.onDrain(() => {
    stopping.abort();
    return rehashing;
  });
}
