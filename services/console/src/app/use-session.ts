import { useEffect, useState } from "react";
import { SIGN_IN_URL } from "../api/provider-trip.ts";
import { endSession, readSession } from "../api/session.ts";

type SessionState = "unknown" | "absent" | "open" | "ended";

/** A sign-out in another tab, and a return to a page that was kept. */
const CHANGES = ["storage", "pageshow"];

const closed = (state: SessionState) =>
  state === "open" || state === "ended" ? "ended" : "absent";

/** Whether this browser has signed in with the provider. Scripts cannot see the cookie, so it asks. */
export function useSession(url: string) {
  const [state, setState] = useState<SessionState>(SIGN_IN_URL ? "unknown" : "absent");

  useEffect(() => {
    if (!SIGN_IN_URL) return;
    const look = () =>
      void readSession(url).then(
        (me) => setState(me ? "open" : closed),
        // The signed-in page reports an outage, and keeps asking.
        () => setState((before) => (before === "unknown" ? "open" : before)),
      );
    look();
    for (const change of CHANGES) addEventListener(change, look);
    return () => CHANGES.forEach((change) => removeEventListener(change, look));
  }, [url]);

  return {
    state,
    onRefused: () => setState(closed),
    async end(): Promise<void> {
      if (state === "open") await endSession(url);
      setState("absent");
    },
  };
}
