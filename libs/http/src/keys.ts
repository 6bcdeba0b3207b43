import { randomBytes } from "node:crypto";
import { ApiKey, type KeyRequest } from "@tripmate/contracts";
import { newId, sha256, type Store } from "@tripmate/platform";

export type KeyStore = ReturnType<typeof createKeyStore>;

/** API keys, stored only as hashes. A key is random enough that a fast hash is safe. */
export function createKeyStore({ redis, prefix }: Store) {
  const byHash = `${prefix}:keys`;
  const hashesOf = (tenant: string) => `${prefix}:keys:${tenant}`;
  const parse = (stored: string | null) => (stored ? ApiKey.parse(JSON.parse(stored)) : null);

  return {
    /** `key` is the secret, which cannot be read again. */
    async create({ tenant, role, name }: KeyRequest): Promise<ApiKey & { key: string }> {
      const key = `tm_${randomBytes(32).toString("base64url")}`;
      const record = { id: newId("key"), tenant, role, name, created_at: new Date().toISOString() };
      // Listed before it works, so that a key which works can always be revoked.
      await redis.hset(hashesOf(tenant), record.id, sha256(key));
      await redis.hset(byHash, sha256(key), JSON.stringify(record));
      return { ...record, key };
    },

    async find(key: string): Promise<ApiKey | null> {
      return parse(await redis.hget(byHash, sha256(key)));
    },

    async list(tenant: string): Promise<ApiKey[]> {
      const hashes = await redis.hvals(hashesOf(tenant));
      const stored = hashes.length > 0 ? await redis.hmget(byHash, ...hashes) : [];
      return stored.flatMap((one) => parse(one) ?? []).sort((a, b) => a.id.localeCompare(b.id));
    },

    async has(tenant: string, id: string): Promise<boolean> {
      return (await redis.hexists(hashesOf(tenant), id)) === 1;
    },

    /** False if the tenant has no such key. */
    async revoke(tenant: string, id: string): Promise<boolean> {
      const hash = await redis.hget(hashesOf(tenant), id);
      if (!hash) return false;
      await redis.hdel(byHash, hash);
      await redis.hdel(hashesOf(tenant), id);
      return true;
    },
  };
}
