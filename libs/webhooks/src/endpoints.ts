import { randomBytes } from "node:crypto";
import { Endpoint } from "@tripmate/contracts";
import { defineScript, newId, type Store } from "@tripmate/platform";
import { z } from "zod";

export const MAX_ENDPOINTS = 20;
const MAX_SECRETS = 5;

/** Newest first. The newest never expires. */
const Secrets = z.array(z.object({ secret: z.string(), until: z.number().nullable() }));

const newSecret = () => ({ secret: `whsec_${randomBytes(32).toString("base64")}`, until: null });

/** Updates a field only if it is there, so that a deleted endpoint stays deleted. */
const replaceField = defineScript(`
  if redis.call("HEXISTS", KEYS[1], ARGV[1]) == 0 then return 0 end
  return redis.call("HSET", KEYS[1], ARGV[1], ARGV[2])
`);

export type EndpointStore = ReturnType<typeof createEndpointStore>;

/** A tenant's registered endpoints and signing secrets. A null id stands for its callback URLs. */
export function createEndpointStore({ redis, prefix }: Store) {
  const endpointsOf = (tenant: string) => `${prefix}:webhooks:endpoints:${tenant}`;
  const secretsOf = (tenant: string) => `${prefix}:webhooks:secrets:${tenant}`;

  async function readSecrets(tenant: string, id: string | null) {
    if (id === null)
      await redis.hsetnx(secretsOf(tenant), "callback", JSON.stringify([newSecret()]));
    const stored = await redis.hget(secretsOf(tenant), id ?? "callback");
    return Secrets.parse(JSON.parse(stored ?? "[]")).filter(
      ({ until }) => (until ?? Infinity) > Date.now(),
    );
  }

  return {
    /** Null when the tenant has its most endpoints already. */
    async create(tenant: string, fields: Pick<Endpoint, "url" | "events" | "description">) {
      if ((await redis.hlen(endpointsOf(tenant))) >= MAX_ENDPOINTS) return null;
      const endpoint = {
        id: newId("whe"),
        ...fields,
        disabled: false,
        created_at: new Date().toISOString(),
      };
      const first = newSecret();
      await redis.hset(secretsOf(tenant), endpoint.id, JSON.stringify([first]));
      await redis.hset(endpointsOf(tenant), endpoint.id, JSON.stringify(endpoint));
      return { ...endpoint, secret: first.secret };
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
      const disabled = JSON.stringify({ ...endpoint, disabled: true });
      await replaceField(redis, [endpointsOf(tenant)], [endpoint.id, disabled]);
    },

    /** False if the tenant has no such endpoint. */
    async remove(tenant: string, id: string): Promise<boolean> {
      if ((await redis.hdel(endpointsOf(tenant), id)) === 0) return false;
      await redis.hdel(secretsOf(tenant), id);
      return true;
    },

    /** The secrets to sign with now, newest first. */
    async secrets(tenant: string, id: string | null): Promise<string[]> {
      return (await readSecrets(tenant, id)).map(({ secret }) => secret);
    },

    /** Gives the new secret. The earlier ones sign too, for `overlapMs` at most. */
    async rotate(tenant: string, id: string | null, overlapMs: number): Promise<string> {
      const end = Date.now() + overlapMs;
      const earlier = (await readSecrets(tenant, id)).map(({ secret, until }) => ({
        secret,
        until: Math.min(until ?? end, end),
      }));
      const newest = newSecret();
      const secrets = JSON.stringify([newest, ...earlier].slice(0, MAX_SECRETS));
      await replaceField(redis, [secretsOf(tenant)], [id ?? "callback", secrets]);
      return newest.secret;
    },
  };
}
