// The API key lasts as long as the tab, unless its holder asks this browser to remember it.
import { randomId } from "../ui/random-id.ts";
import { keyIn } from "./pasted-key.ts";

const KEY = "tripmate.key";
/** Changes at each sign-out. A tab keeps a copy, so even one that slept through it can tell. */
const LAST_SIGN_OUT = "tripmate.last-sign-out";

export const storedKey = () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);

export function storeKey(key: string, { remember }: { remember: boolean }): void {
  (remember ? localStorage : sessionStorage).setItem(KEY, key);
}

export function forgetKey(key: string): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem(KEY) === key) storage.removeItem(KEY);
  }
}

export function signOutEveryTab(): void {
  localStorage.removeItem(KEY);
  localStorage.setItem(LAST_SIGN_OUT, randomId());
}

/** Forgets this tab's key if any tab has signed out since this one last looked, and says so. */
export function followSignOut(): boolean {
  const last = localStorage.getItem(LAST_SIGN_OUT) ?? "";
  const missed = (sessionStorage.getItem(LAST_SIGN_OUT) ?? last) !== last;
  sessionStorage.setItem(LAST_SIGN_OUT, last);
  if (missed) sessionStorage.removeItem(KEY);
  return missed;
}

export const resetAddress = () => history.replaceState(null, "", location.pathname);

/** Takes the key out of a `#key=…` link, and out of the address bar and the tab's history. */
export function takeLinkedKey(): string | null {
  if (!location.hash.startsWith("#key=")) return null;
  const key = keyIn(location.hash);
  resetAddress();
  return key;
}
