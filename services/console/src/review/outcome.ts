import type { ApprovalDetail, RunStatus } from "@tripmate/contracts";
import type { Tone } from "../ui/notice.tsx";
import { stageAfter } from "./stages.tsx";

export interface Outcome {
  tone: Tone;
  title: string;
  /** What happens next, or what has happened since. */
  next: string;
}

type Closed = Pick<ApprovalDetail, "status" | "replaced" | "run_status" | "stage" | "stages"> &
  Partial<Pick<ApprovalDetail, "result" | "next">>;

const LATER_ENDINGS: Partial<Record<RunStatus, string>> = {
  completed: "The trip has since been approved and delivered.",
  rejected: "The trip has since been rejected.",
  expired: "Nobody decided on it in time.",
  cancelled: "The request has since been cancelled.",
  failed: "Planning has since failed.",
};

function afterFeedback({ status, replaced, run_status, result, next }: Closed): Outcome {
  if (replaced) {
    const why =
      status === "amended"
        ? "The amended plan needs another approval before it is delivered."
        : "The agents have worked on the feedback.";
    const ending = LATER_ENDINGS[run_status];
    const parts = ending ? [ending] : [why, !next && "It is for others to decide."];
    return {
      tone: "info",
      title: "A newer draft has replaced this one",
      next: [...parts, result && "The newer draft is below."].filter(Boolean).join(" "),
    };
  }
  if (run_status === "completed") {
    return {
      tone: "good",
      title: "This plan was amended",
      next: "The amended plan has been delivered.",
    };
  }
  return status === "amended"
    ? {
        tone: "info",
        title: "The amendment is being applied",
        next: "The plan will be checked again and delivered, or come back as a new draft.",
      }
    : {
        tone: "info",
        title: "A new draft is on its way",
        next: "The agents are working on it. It will appear here.",
      };
}

/** After a decision that let the run go on. */
function afterGoingOn(approval: Closed): Outcome {
  const { status, replaced, run_status } = approval;
  if (!replaced && (run_status === "failed" || run_status === "cancelled")) {
    const next =
      run_status === "failed"
        ? "Planning then failed. Whoever asked for the trip can retry it."
        : "The request was then cancelled, so no plan will be delivered.";
    return { tone: "warn", title: "The decision was recorded", next };
  }
  if (status !== "approved") return afterFeedback(approval);
  const following = stageAfter(approval);
  if (following && run_status !== "completed") {
    const next = ["rejected", "expired"].includes(run_status)
      ? "A later stage did not approve it, so no plan will be delivered."
      : `It has gone on to the “${following}” stage.`;
    return { tone: "good", title: "This stage has approved the plan", next };
  }
  const progress = run_status === "completed" ? "has been" : "is being";
  return {
    tone: "good",
    title: "This plan was approved",
    next: `The final plan ${progress} delivered.`,
  };
}

/** What to tell someone who opens an approval, or null while it is open. */
export function outcomeOf(approval: Closed): Outcome | null {
  switch (approval.status) {
    case "pending":
      return null;
    case "rejected":
      return { tone: "bad", title: "This trip was rejected", next: "No plan will be delivered." };
    case "expired":
      return {
        tone: "warn",
        title: "This approval has expired",
        next: "Nobody decided in time. The trip can be requested again.",
      };
    case "cancelled":
      return {
        tone: "plain",
        title: "This request was cancelled",
        next: "There is nothing to decide.",
      };
    case "approved":
    case "amended":
    case "revised":
      return afterGoingOn(approval);
  }
}
