import type { RunStatus } from "@tripmate/contracts";
import type { Tone } from "../ui/notice.tsx";

export const STATUS_NAMES: Record<RunStatus, string> = {
  queued: "Queued",
  running: "Running",
  awaiting_input: "Awaiting an answer",
  awaiting_approval: "Awaiting approval",
  completed: "Completed",
  blocked: "Refused",
  rejected: "Rejected",
  expired: "Expired",
  cancelled: "Cancelled",
  failed: "Failed",
};

const TONES: Partial<Record<RunStatus, Tone>> = {
  queued: "info",
  running: "info",
  awaiting_input: "warn",
  awaiting_approval: "warn",
  completed: "good",
  blocked: "bad",
  failed: "bad",
};

export const isLive = (status: RunStatus) =>
  ["queued", "running", "awaiting_input", "awaiting_approval"].includes(status);

export function StatusBadge({ status }: { status: RunStatus }) {
  return <span className={`badge ${TONES[status] ?? "plain"}`}>{STATUS_NAMES[status]}</span>;
}
