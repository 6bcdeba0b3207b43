import { approvalIdOf } from "@tripmate/workflow";
import type { News } from "./news.ts";
import type { Notice } from "./notice.ts";

/** A page that asks its visitor to sign in, so the link itself allows nothing. */
export function consoleLinkOf(publicUrl: string, runId: string, news: News): Notice["link"] {
  if (news.kind === "asking") {
    const approvalId = approvalIdOf(runId, news.approval.revision);
    return { label: "Sign in to review", url: `${publicUrl}/#/approvals/${approvalId}` };
  }
  const label = news.kind === "question" ? "Sign in to answer" : "Open in TripMate";
  return { label, url: `${publicUrl}/#/runs/${runId}` };
}
