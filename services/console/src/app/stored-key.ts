// The API key lasts as long as the tab, unless its holder asks this browser to remember it.
import { keyIn } from "./pasted-key.ts";

const ITEM = "tripmate.key";

export const storedKey = () => sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);

export function storeKey(key: string, { remember }: { remember: boolean }): void {
  (remember ? localStorage : sessionStorage).setItem(ITEM, key);
}

export function forgetKey(): void {
  sessionStorage.removeItem(ITEM);
  localStorage.removeItem(ITEM);
}

/** Takes the key out of a `#key=…` link, and out of the address bar and the tab's history. */
export function adoptLinkedKey(): void {
  if (!location.hash.startsWith("#key=")) return;
  const key = keyIn(location.hash);
  history.replaceState(null, "", location.pathname);
  storeKey(key, { remember: false });
}
