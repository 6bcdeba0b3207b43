import type { Me } from "@tripmate/contracts";
import { openSubscriptions } from "@tripmate/engine";
import { createSessionStore } from "@tripmate/http";
import type { Host } from "@tripmate/platform";

/** A signal that aborts with `closed`, or when the caller's session expires or is ended on any replica. */
export function untilSessionEnds(host: Host, { id, expires_at }: Me, closed: AbortSignal) {
  if (!expires_at || closed.aborted) return closed;
  const sessions = createSessionStore(host.store);
  const over = new AbortController();
  const end = () => over.abort();
  const expiry = setTimeout(end, Date.parse(expires_at) - Date.now());
  // The listener is also called when a message may have been missed, so it looks for itself.
  const stopListening = host.shared(openSubscriptions).listen(sessions.channelOf(id), () => {
    sessions.has(id).then((isOpen) => isOpen || end(), end);
  });
  closed.addEventListener("abort", () => {
    clearTimeout(expiry);
    stopListening();
    end();
  });
  return over.signal;
}
