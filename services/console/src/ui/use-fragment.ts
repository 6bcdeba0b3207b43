import { useSyncExternalStore } from "react";

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

/** What follows the `#` in the address. */
export const useFragment = () => useSyncExternalStore(subscribe, () => location.hash.slice(1));
