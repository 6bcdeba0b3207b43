import type { RequirementStatus } from "@tripmate/contracts";
import { Check, CircleDashed, CircleHelp, Minus, X, type LucideIcon } from "lucide-react";
import type { Tone } from "../ui/notice.tsx";

/** Each has its own words, icon and underline, so that none is told by colour alone. */
export const STATUSES: Record<RequirementStatus, { name: string; icon: LucideIcon; tone: Tone }> = {
  unmet: { name: "Not met", icon: X, tone: "bad" },
  unread: { name: "Not understood", icon: CircleHelp, tone: "warn" },
  unchecked: { name: "Not checked", icon: CircleDashed, tone: "info" },
  met: { name: "Met", icon: Check, tone: "good" },
  set_aside: { name: "Set aside", icon: Minus, tone: "plain" },
};
