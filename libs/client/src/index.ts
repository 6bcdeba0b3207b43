export type {
  ApiEvent,
  Approval,
  ApprovalDetail,
  Branding,
  Edit,
  Plan,
  PlanFormat,
  Preview,
  Problem,
  ResumeRequest,
  Run,
  RunQuestion,
  RunRequest,
  RunStatus,
  Share,
} from "@tripmate/contracts";
export * from "./client.ts";
export * from "./errors.ts";
export type { StreamOptions } from "./events.ts";
export type { Connection } from "./transport.ts";
export * from "./webhooks.ts";
