import { Drafts, forgetDrafts } from "./drafts.ts";

const OWNER = "tripmate.drafts-owner";

/** Unsent text outlasts a session that expires, but only for the same person. A key is nobody. */
export function draftsOf(owner: string | null = null): Drafts {
  if (sessionStorage.getItem(OWNER) !== owner) forgetDrafts();
  if (owner) sessionStorage.setItem(OWNER, owner);
  else sessionStorage.removeItem(OWNER);
  return new Drafts();
}
