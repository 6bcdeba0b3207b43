import { TripMateClient } from "@tripmate/client/client";
import { useEffect, useEffectEvent, useState } from "react";
import { useTask } from "../api/use-task.ts";
import { forgetDrafts } from "./drafts.ts";
import {
  followSignOut,
  forgetKey,
  resetAddress,
  signOutEveryTab,
  storedKey,
  storeKey,
  takeLinkedKey,
} from "./stored-key.ts";

/** A link opened in this tab, a change in another tab, and a return to a page that was kept. */
const CHANGES = ["hashchange", "storage", "pageshow"];

/** The key that this tab uses: null when it has none, and undefined until that is known. */
export function useSignIn(url: string, firstLinkedKey: string | null) {
  const [apiKey, setApiKey] = useState<string | null>();
  const [refused, setRefused] = useState(false);
  const link = useTask();

  /** Whoever comes next finds neither the last person's page nor their unsent text. */
  function catchUp(): void {
    const signedOut = followSignOut();
    if (signedOut || (apiKey && apiKey !== storedKey())) {
      resetAddress();
      forgetDrafts();
    }
    setApiKey(storedKey());
  }

  /** A link's key takes the place of another only once the server has accepted it. */
  async function adopt(linked: string): Promise<void> {
    if (storedKey() || !linked) await new TripMateClient({ url, apiKey: linked }).call("whoAmI");
    if (linked !== storedKey()) forgetDrafts();
    storeKey(linked, { remember: false });
    catchUp();
  }

  const onChange = useEffectEvent((linked: string | null) => {
    catchUp();
    if (linked !== null) link.start(() => adopt(linked));
  });
  useEffect(() => {
    onChange(takeLinkedKey() ?? firstLinkedKey);
    const listener = () => onChange(takeLinkedKey());
    for (const change of CHANGES) addEventListener(change, listener);
    return () => CHANGES.forEach((change) => removeEventListener(change, listener));
  }, [firstLinkedKey]);

  return {
    apiKey: link.busy ? undefined : apiKey,
    /** Whether the server has just refused the key that was in use. */
    refused,
    linkError: link.error,
    dismissLinkError: link.clearError,
    onSignIn: (): void => {
      link.clearError();
      setRefused(false);
      catchUp();
    },
    onRefused: (): void => {
      if (apiKey) forgetKey(apiKey);
      setRefused(true);
      catchUp();
    },
    signOut: (): void => {
      signOutEveryTab();
      link.clearError();
      setRefused(false);
      catchUp();
    },
  };
}
