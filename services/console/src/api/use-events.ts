import type { ApiEvent } from "@tripmate/contracts";
import { useEffect, useEffectEvent, useRef, useSyncExternalStore } from "react";
import { isRefusal } from "./errors.ts";

interface Following {
  enabled: boolean;
  open: (options: { after: string | undefined; signal: AbortSignal }) => AsyncIterable<ApiEvent>;
  /** Deals with an event by itself and says so, or leaves it to `reload`. */
  absorb?: (event: ApiEvent) => boolean;
  reload: () => unknown;
}

/** A burst of events, such as a replay, costs one reload. */
const BURST_MS = 60;
const REOPEN_MS = 3000;

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/**
 * Follows one stream for the life of a component, each event once. A hidden tab lets go of it,
 * since a browser keeps only six connections to a host.
 */
export function useEvents(following: Following): void {
  const visible = useSyncExternalStore(onVisibilityChange, () => !document.hidden);
  const lastSeen = useRef<string>(undefined);
  const open = useEffectEvent(following.open);
  const absorb = useEffectEvent((event: ApiEvent) => following.absorb?.(event) ?? false);
  const reload = useEffectEvent(following.reload);
  const active = following.enabled && visible;

  useEffect(() => {
    if (!active) return;
    const stopped = new AbortController();
    const { signal } = stopped;
    let reloading: number | undefined;
    let reopening: number | undefined;

    function reloadSoon() {
      reloading ??= window.setTimeout(() => {
        reloading = undefined;
        reload();
      }, BURST_MS);
    }

    async function follow() {
      try {
        for await (const event of open({ after: lastSeen.current, signal })) {
          lastSeen.current = event.id;
          if (!absorb(event)) reloadSoon();
        }
      } catch (error) {
        if (signal.aborted) return;
        if (!isRefusal(error)) reopening = window.setTimeout(() => void follow(), REOPEN_MS);
      }
      // The reload shows why the stream ended, if something is wrong.
      reloadSoon();
    }

    void follow();
    return () => {
      stopped.abort();
      clearTimeout(reopening);
    };
  }, [active]);
}
