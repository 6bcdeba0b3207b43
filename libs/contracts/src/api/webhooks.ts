import { z } from "zod";
import { CallbackUrl, MAY, pageOf, Paging, text, Timestamp, type Route } from "./route.ts";

export const WebhookEventType = z.enum([
  "approval.requested",
  "approval.reminded",
  "approval.escalated",
  "approval.reassigned",
  "approval.decided",
  "run.awaiting_input",
  "run.completed",
  "run.blocked",
  "run.rejected",
  "run.expired",
  "run.cancelled",
  "run.failed",
]);
export type WebhookEventType = z.infer<typeof WebhookEventType>;

/** What a callback URL gets, and an endpoint that names no types. The rest must be asked for. */
export const USUAL_WEBHOOK_EVENTS: readonly WebhookEventType[] = WebhookEventType.exclude([
  "approval.decided",
]).options;

const EndpointFormat = z
  .enum(["standard", "slack", "teams"])
  .describe("`slack` and `teams` get a message for people, which has no link that can decide");

export const Endpoint = z
  .object({
    id: z.string(),
    url: z.string(),
    format: EndpointFormat.default("standard"),
    events: z
      .array(WebhookEventType)
      .nullable()
      .describe("Null for every type but approval.decided"),
    description: z.string().nullable(),
    disabled: z.boolean().describe("Set once it answers 410 Gone. Register it again to resume"),
    created_at: Timestamp,
  })
  .meta({ id: "Endpoint" });
export type Endpoint = z.infer<typeof Endpoint>;

const DeliveryAttempt = z.object({
  at: Timestamp,
  duration_ms: z.int(),
  http_status: z.int().nullable(),
  smtp_status: z.int().optional().describe("Present if a mail server answered"),
  error: z.string().nullable().describe("What went wrong, such as address_refused or outcome_lost"),
  redelivery: z.literal(true).optional().describe("Present if somebody asked for this attempt"),
});

const DeliveryStatus = z.enum(["pending", "delivered", "failed"]);

/** The `endpoint_id` of every mail. */
export const MAIL_ENDPOINT = "mail";

/** Whom a mail is for, without their address. */
export const MailRecipient = z.discriminatedUnion("role", [
  z.object({ role: z.literal("requester") }),
  z.object({
    role: z.literal("approver"),
    position: z.int().describe("Among the approval's approvers, from 0"),
  }),
]);
export type MailRecipient = z.infer<typeof MailRecipient>;

export const Delivery = z
  .object({
    id: z.string(),
    event_id: z.string(),
    event_type: z.string(),
    run_id: z.string(),
    endpoint_id: z
      .string()
      .nullable()
      .describe("Null for the run's callback_url, and `mail` for a mail"),
    recipient: MailRecipient.optional().describe("Present for a mail"),
    status: DeliveryStatus,
    attempts: z.array(DeliveryAttempt).describe("The last 20"),
    next_attempt_at: Timestamp.nullable(),
    created_at: Timestamp,
    expires_at: Timestamp,
  })
  .meta({ id: "Delivery" });
export type Delivery = z.infer<typeof Delivery>;

const Secret = z.object({ secret: z.string() });
const Rotation = z.strictObject({
  overlap_seconds: z
    .int()
    .min(0)
    .max(30 * 86_400)
    .default(86_400)
    .describe("How long deliveries are also signed with the earlier secrets"),
});

export const WEBHOOK_ROUTES = {
  createEndpoint: {
    method: "post",
    path: "/v1/webhooks/endpoints",
    summary: "Register an endpoint for all of the tenant's runs. Its secret is shown this once",
    roles: MAY.administer,
    body: z.strictObject({
      url: CallbackUrl,
      format: EndpointFormat.nullish(),
      events: z.array(WebhookEventType).min(1).max(20).nullish(),
      description: text(200).nullish(),
    }),
    status: 201,
    response: Endpoint.extend(Secret.shape),
  },
  listEndpoints: {
    method: "get",
    path: "/v1/webhooks/endpoints",
    summary: "List the tenant's endpoints",
    roles: MAY.administer,
    status: 200,
    response: pageOf(Endpoint),
  },
  deleteEndpoint: {
    method: "delete",
    path: "/v1/webhooks/endpoints/{id}",
    summary: "Remove an endpoint",
    roles: MAY.administer,
    status: 204,
  },
  rotateEndpointSecret: {
    method: "post",
    path: "/v1/webhooks/endpoints/{id}/rotate",
    summary: "Give an endpoint a new secret",
    roles: MAY.administer,
    body: Rotation,
    status: 200,
    response: Secret,
  },
  getCallbackSecret: {
    method: "get",
    path: "/v1/webhooks/secret",
    summary: "The secret that signs deliveries to the tenant's callback_urls",
    roles: MAY.submit,
    status: 200,
    response: Secret,
  },
  rotateCallbackSecret: {
    method: "post",
    path: "/v1/webhooks/secret/rotate",
    summary: "Give the tenant's callback_urls a new secret",
    roles: MAY.administer,
    body: Rotation,
    status: 200,
    response: Secret,
  },
  listDeliveries: {
    method: "get",
    path: "/v1/webhooks/deliveries",
    summary: "The delivery log, newest first",
    roles: MAY.submit,
    query: Paging.extend({
      run_id: text(100).optional(),
      endpoint_id: text(100).optional(),
      status: DeliveryStatus.optional(),
    }),
    status: 200,
    response: pageOf(Delivery),
  },
  redeliver: {
    method: "post",
    path: "/v1/webhooks/deliveries/{id}/redeliver",
    summary: "Send an event again, with the same id and a fresh day of retries",
    roles: MAY.submit,
    status: 202,
    response: Delivery,
  },
} as const satisfies Record<string, Route>;
