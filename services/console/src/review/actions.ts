import type { Action, Approval } from "@tripmate/contracts";
import { Check, PenLine, RefreshCw, X, type LucideIcon } from "lucide-react";
import { stageAfter } from "./stages.tsx";

export interface Wording {
  name: string;
  icon: LucideIcon;
  style: string;
  question: string;
  consequence: string;
  confirm: string;
  past: string;
  /** The label of the text that the action needs, if it needs any. */
  prompt?: string;
  example?: string;
  /** What is said when that text is left blank. */
  whenBlank?: string;
}

export const ACTIONS: Record<Action, Wording> = {
  reject: {
    name: "Reject",
    icon: X,
    style: "danger",
    question: "Reject this trip?",
    consequence: "The request ends here and no plan is delivered. This cannot be undone.",
    confirm: "Reject the trip",
    past: "Rejected",
  },
  revise: {
    name: "Revise",
    icon: RefreshCw,
    style: "primary",
    question: "Ask for a new draft",
    consequence: "The agents research your changes, and a new draft comes back for approval.",
    confirm: "Send for revision",
    past: "Sent for revision",
    prompt: "What should change?",
    example: "Add Osaka, and go in November",
    whenBlank: "Say what should change.",
  },
  amend: {
    name: "Amend",
    icon: PenLine,
    style: "primary",
    question: "Approve with a small change",
    consequence:
      "Your change is applied and the plan is delivered with no further review. It comes back " +
      "only if the change needs new research, cannot be applied or makes a check fail.",
    confirm: "Amend and deliver",
    past: "Amended",
    prompt: "What should change?",
    example: "Make it one day shorter",
    whenBlank: "Say what should change.",
  },
  approve: {
    name: "Approve",
    icon: Check,
    style: "primary",
    question: "Approve this plan?",
    consequence: "The plan is delivered exactly as it stands. Nothing is booked.",
    confirm: "Approve the plan",
    past: "Approved",
  },
};

/** An action's wording where a policy has a say in what follows. */
export function wordingOf(action: Action, approval: Approval): Wording {
  const wording = { ...ACTIONS[action] };
  const following = stageAfter(approval);
  if (action === "approve" && approval.needs_reason) {
    wording.prompt = "It is outside the travel policy. Why do you approve it?";
    wording.whenBlank = "Give your reason.";
  }
  if (action === "approve" && following) {
    wording.consequence = `The plan goes on to the “${following}” stage, as it stands.`;
  }
  if (action === "amend" && approval.stage !== null) {
    const outcome = following ? `goes on to the “${following}” stage` : "is delivered";
    wording.consequence =
      `Your change is applied and the plan ${outcome}. If it costs more or is outside the ` +
      "travel policy, the approvals start again.";
    wording.confirm = "Amend the plan";
  }
  return wording;
}
