import type { Action } from "@tripmate/contracts";
import { Check, PenLine, RefreshCw, X, type LucideIcon } from "lucide-react";

interface Wording {
  name: string;
  icon: LucideIcon;
  style: string;
  question: string;
  consequence: string;
  confirm: string;
  past: string;
  /** An example of feedback, for the actions that need some. */
  example?: string;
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
    example: "Add Osaka, and go in November",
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
    example: "Make it one day shorter",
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
