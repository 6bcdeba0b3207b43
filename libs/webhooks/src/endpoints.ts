import { randomBytes } from "node:crypto";
import { Endpoint } from "@tripmate/contracts";
import { defineScript, newId, partitionOf, type Store } from "@tripmate/platform";
import { z } from "zod";

export const MAX_ENDPOINTS = 20;
const MAX_SECRETS = 5;
/** Where a tenant's callback secrets are kept, beside those of each endpoint. */
const CALLBACK_FIELD = "callback";

/** Newest first. The newest never expires. */
const Secrets = z.array(z.object({ secret: z.string(), until: z.number().nullable() }));

const newSecret = () => ({ secret: `whsec_${randomBytes(32).toString("base64")}`, until: null });

const liveSecrets = (stored: string | null) =>
  Secrets.parse(JSON.parse(stored ?? "[]")).filter(({ until }) => (until ?? Infinity) > Date.now());

// KEYS: endpoints, secrets. ARGV: the limit, the id, the endpoint, its secrets.
const addEndpoint = defineScript(`
  if redis.call("HLEN", KEYS[1]) >= tonumber(ARGV[1]) then return 0 end
  redis.call("HSET", KEYS[1], ARGV[2], ARGV[3])
  redis.call("HSET", KEYS[2], ARGV[2], ARGV[4])
  return 1
`);

/** Sets a field only if it is as it was read, so that what was deleted stays deleted. */
const replaceField = defineScript(`
  if redis.call("HGET", KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
  redis.call("HSET", KEYS[1], ARGV[1], ARGV[3])
  return 1
`);

export type EndpointStore = ReturnType<typeof createEndpointStore>;

/** A tenant's registered endpoints and signing secrets. A null id stands for its callback URLs. */
export function createEndpointStore(store: Store) {
  const { redis } = store;
  const baseOf = (tenant: string) => `${partitionOf(store, tenant)}:webhooks`;
  const endpointsOf = (tenant: string) => `${baseOf(tenant)}:endpoints:${tenant}`;
  const secretsOf = (tenant: string) => `${baseOf(tenant)}:secrets:${tenant}`;

  /** The callback secret is made when it is first needed. */
  async function readSecrets(tenant: string, id: string | null) {
    if (id === null) {
      await redis.hsetnx(secretsOf(tenant), CALLBACK_FIELD, JSON.stringify([newSecret()]));
    }
    return redis.hget(secretsOf(tenant), id ?? CALLBACK_FIELD);
  }

  return {
    /** Null when the tenant has its most endpoints already. */
    async create(
      tenant: string,
      fields: Pick<Endpoint, "url" | "format" | "events" | "description">,
    ) {
      const endpoint = {
        id: newId("whe"),
        ...fields,
        disabled: false,
        created_at: new Date().toISOString(),
      };
      const first = newSecret();
      const added = await addEndpoint(
        redis,
        [endpointsOf(tenant), secretsOf(tenant)],
        [MAX_ENDPOINTS, endpoint.id, JSON.stringify(endpoint), JSON.stringify([first])],
      );
      return added === 1 ? { ...endpoint, secret: first.secret } : null;
    },

    async list(tenant: string): Promise<Endpoint[]> {
      const stored = await redis.hvals(endpointsOf(tenant));
      return stored
        .map((one) => Endpoint.parse(JSON.parse(one)))
        .sort((a, b) => a.id.localeCompare(b.id));
    },

    async find(tenant: string, id: string): Promise<Endpoint | null> {
      const stored = await redis.hget(endpointsOf(tenant), id);
      return stored ? Endpoint.parse(JSON.parse(stored)) : null;
    },

    async disable(tenant: string, endpoint: Endpoint): Promise<void> {
      const stored = await redis.hget(endpointsOf(tenant), endpoint.id);
      if (!stored) return;
      const disabled = JSON.stringify({ ...endpoint, disabled: true });
      await replaceField(redis, [endpointsOf(tenant)], [endpoint.id, stored, disabled]);
    },

    /** False if the tenant has no such endpoint. */
    async remove(tenant: string, id: string): Promise<boolean> {
      if ((await redis.hdel(endpointsOf(tenant), id)) === 0) return false;
      await redis.hdel(secretsOf(tenant), id);
      return true;
    },

    /** The secrets to sign with now, newest first. */
    async secrets(tenant: string, id: string | null): Promise<string[]> {
      return liveSecrets(await readSecrets(tenant, id)).map(({ secret }) => secret);
    },

    /** Gives the new secret. The earlier ones sign too, for `overlapMs` at most. */
    async rotate(tenant: string, id: string | null, overlapMs: number): Promise<string> {
      const newest = newSecret();
      const end = Date.now() + overlapMs;
      let stored;
      while ((stored = await readSecrets(tenant, id))) {
        const earlier = liveSecrets(stored).map(({ secret, until }) => ({
          secret,
          until: Math.min(until ?? end, end),
        }));
        const secrets = JSON.stringify([newest, ...earlier].slice(0, MAX_SECRETS));
        const change = [id ?? CALLBACK_FIELD, stored, secrets];
        if ((await replaceField(redis, [secretsOf(tenant)], change)) === 1) break;
      }
      return newest.secret;
    },
  };
}
