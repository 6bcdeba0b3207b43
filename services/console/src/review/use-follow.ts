import type { ApprovalDetail } from "@tripmate/contracts";
import { useEffect, useState } from "react";

/** Where the draft that replaced this one is, for a link's holder or for someone signed in. */
export function addressOfNext({ next }: ApprovalDetail): string | null {
  return next && (next.review_url ?? `#/approvals/${next.id}`);
}

/** Gives a function to call on deciding. The page then goes on to the draft that comes of it. */
export function useFollow(approval: ApprovalDetail): () => void {
  const [decidedId, setDecidedId] = useState<string>();
  const gaveFeedback = approval.status === "amended" || approval.status === "revised";
  const address = decidedId === approval.id && gaveFeedback ? addressOfNext(approval) : null;
  useEffect(() => {
    if (address) location.replace(address);
  }, [address]);
  return () => setDecidedId(approval.id);
}
