import { AGENT_ROUTES } from "./agents.ts";
import { APPROVAL_ROUTES } from "./approvals.ts";
import { ATTACHMENT_ROUTES } from "./attachments.ts";
import { POLICY_ROUTES } from "./policy.ts";
import { PEOPLE_ROUTES } from "./people.ts";
import { QUEUE_ROUTES } from "./queues.ts";
import { RUN_ROUTES } from "./runs.ts";
import { BRANDING_ROUTES, SHARE_ROUTES } from "./sharing.ts";
import { SIGN_IN_ROUTES } from "./sign-in.ts";
import { TENANT_ROUTES } from "./tenants.ts";
import { THREAD_ROUTES } from "./threads.ts";
import { WEBHOOK_ROUTES } from "./webhooks.ts";

export * from "./agents.ts";
export * from "./approval-input.ts";
export * from "./approvals.ts";
export * from "./attachments.ts";
export * from "./attribution.ts";
export * from "./document-types.ts";
export * from "./policy.ts";
export * from "./people.ts";
export * from "./previews.ts";
export * from "./questions.ts";
export * from "./queues.ts";
export * from "./requester.ts";
export * from "./route.ts";
export * from "./run-status.ts";
export * from "./runs.ts";
export * from "./search.ts";
export * from "./sharing.ts";
export * from "./sign-in.ts";
export * from "./tenants.ts";
export * from "./threads.ts";
export * from "./webhooks.ts";

export const ROUTES = {
  ...RUN_ROUTES,
  ...APPROVAL_ROUTES,
  ...PEOPLE_ROUTES,
  ...THREAD_ROUTES,
  ...ATTACHMENT_ROUTES,
  ...WEBHOOK_ROUTES,
  ...TENANT_ROUTES,
  ...SIGN_IN_ROUTES,
  ...POLICY_ROUTES,
  ...BRANDING_ROUTES,
  ...SHARE_ROUTES,
  ...QUEUE_ROUTES,
  ...AGENT_ROUTES,
};
