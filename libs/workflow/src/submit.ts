import {
  AGENT_ORDER,
  firstTripState,
  isBuiltIn,
  type Author,
  type RunRequest,
  type TenantLimits,
  type TravelPolicy,
  type TripState,
} from "@tripmate/contracts";
import {
  IN_FLIGHT_GUARD,
  withinInFlightLimit,
  type Guard,
  type RedisCommand,
} from "@tripmate/engine";
import {
  hashJson,
  newId,
  newIdBeside,
  partitionOf,
  sha256,
  type Keyspace,
} from "@tripmate/platform";
import type { z } from "zod";
import { optionsUnderPolicy } from "./approval-terms.ts";
import { BLANK_META, type TripEngine, type TripMeta, type TripSnapshot } from "./meta.ts";
import { readOutsideAgents } from "./outside-agents.ts";
import { requesterOf } from "./people.ts";

type Request = z.output<typeof RunRequest>;

interface Submission {
  tenant: string;
  request: Request;
  submitter?: Author | undefined;
  limits: TenantLimits;
  policy?: TravelPolicy | undefined;
  idempotencyKey?: string | undefined;
}

type Submitted =
  | { outcome: "accepted" | "repeated"; snapshot: TripSnapshot }
  | { outcome: "key_reused" | "too_many_runs" };

function firstState({ request, policy }: Submission): TripState {
  const { query = null, trip = null, agents = null, clarify, approval } = request;
  const { amend_tolerance } = approval ?? {};
  const today = new Date().toISOString().slice(0, 10);
  return firstTripState({
    query,
    trip,
    agents,
    today,
    ...(clarify && { clarify }),
    ...(policy && { policy }),
    ...(amend_tolerance !== undefined && { amend_tolerance }),
  });
}

/** An idempotency key decides its run's partition, so that one commit checks the key and writes both. */
function identify(keyspace: Keyspace, { tenant, request, idempotencyKey }: Submission) {
  if (!idempotencyKey) return { id: newId("run"), idempotency: null };
  const name = `idempotency:${tenant}:${sha256(idempotencyKey)}`;
  return {
    id: newIdBeside(keyspace, "run", name),
    idempotency: { key: `${partitionOf(keyspace, name)}:${name}`, bodyHash: hashJson(request) },
  };
}

function firstMeta(
  { request, submitter, limits, policy }: Submission,
  idempotency: TripMeta["idempotency"],
): TripMeta {
  const options = request.approval ?? BLANK_META.options;
  const requester = requesterOf(request.requester ?? undefined, submitter);
  const person = submitter?.person;
  return {
    ...BLANK_META,
    externalId: request.external_id ?? null,
    metadata: request.metadata ?? {},
    callbackUrl: request.callback_url ?? null,
    maxTokens: Math.min(request.max_tokens ?? Infinity, limits.tokens_per_run),
    idempotency,
    options: policy ? optionsUnderPolicy(options) : options,
    ...(policy && { policyVersion: policy.version }),
    ...(requester && { requester }),
    ...(person && {
      submitter: { issuer: person.issuer, subject: person.subject, names: person.verified_names },
    }),
  };
}

/** The first name that is no agent's, by its place in the list, with the names that there are. */
export async function findUnknownAgent(engine: TripEngine, names: readonly string[]) {
  if (names.every(isBuiltIn)) return null;
  const outside = await readOutsideAgents(engine.store);
  const known = [...AGENT_ORDER, ...outside.map(({ name }) => name)];
  const index = names.findIndex((name) => !known.includes(name));
  return index < 0 ? null : { index, known };
}

/** Starts a run. The idempotency key and the in-flight limit are checked in the same commit. */
export async function submitTrip(engine: TripEngine, submission: Submission): Promise<Submitted> {
  const { tenant, limits } = submission;
  const { id, idempotency } = identify(engine.store, submission);
  const guards: Guard[] = [];
  const writes: RedisCommand[] = [];
  if (idempotency) {
    guards.push({ name: "key", read: ["EXISTS", idempotency.key], limit: 1 });
    writes.push(["SET", idempotency.key, id]);
  }

  const run = {
    id,
    tenant,
    state: firstState(submission),
    meta: firstMeta(submission, idempotency),
  };
  const limit = limits.runs_in_flight;
  const started = await withinInFlightLimit(engine, { id, tenant, limit }, (hasRoom) =>
    engine.start({ ...run, guards: [...guards, hasRoom], writes }),
  );
  if (!("refused" in started)) return { outcome: "accepted", snapshot: started };
  if (started.refused === IN_FLIGHT_GUARD || !idempotency) return { outcome: "too_many_runs" };

  const earlierId = await engine.store.redis.get(idempotency.key);
  const earlier = earlierId ? await engine.runs.read(earlierId) : null;
  // The earlier run was deleted a moment ago, and its key with it.
  if (!earlier && !(await engine.store.redis.exists(idempotency.key))) {
    return submitTrip(engine, submission);
  }
  if (earlier?.run.meta.idempotency?.bodyHash !== idempotency.bodyHash) {
    return { outcome: "key_reused" };
  }
  return { outcome: "repeated", snapshot: earlier };
}
