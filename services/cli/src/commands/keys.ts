import type { TripMateClient } from "@tripmate/client";
import { KeyRequest } from "@tripmate/contracts";
import { createKeyStore, type KeyStore } from "@tripmate/http/keys";
import type { Env } from "@tripmate/platform";
import { UsageError } from "../exit.ts";
import { withFleet } from "../fleet/client.ts";
import { isRemote } from "../fleet/reach.ts";
import { withStore } from "../fleet/redis.ts";
import { printJson, printPage } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import { parseOptions, type JsonOption } from "./options.ts";

export type KeyOptions = JsonOption & Readonly<Record<keyof KeyRequest, string>>;
export type TenantOptions = Pick<KeyOptions, "tenant" | "json">;

type Keys = Pick<KeyStore, "create" | "list" | "revoke">;

function keysOver(client: TripMateClient): Keys {
  return {
    create: (body) => client.call("createKey", { body }),
    list: async (tenant) => (await client.call("listKeys", { query: { tenant } })).data,
    async revoke(tenant, id) {
      await client.call("revokeKey", { params: { id }, query: { tenant } });
      return true;
    },
  };
}

/** Redis itself where it is at hand, since the first key cannot be made with a key. */
function withKeys<Result>(env: Env, act: (keys: Keys) => Promise<Result>): Promise<Result> {
  if (isRemote(env) && !env["REDIS_URL"]?.trim()) {
    return withFleet(env, ({ client }) => act(keysOver(client)));
  }
  return withStore(env, (store) => act(createKeyStore(store)));
}

const tenantOf = ({ tenant }: TenantOptions) =>
  parseOptions(KeyRequest.pick({ tenant: true }), { tenant }).tenant;

export async function createKey({ json, ...options }: KeyOptions, env: Env): Promise<void> {
  const request = parseOptions(KeyRequest, options);
  const created = await withKeys(env, (keys) => keys.create(request));
  if (json) printJson(created);
  else console.log(created.key);
}

export async function listKeys(options: TenantOptions, env: Env): Promise<void> {
  const tenant = tenantOf(options);
  const data = await withKeys(env, (keys) => keys.list(tenant));
  printPage({ data, next_cursor: null }, options, {
    ID: (key) => key.id,
    ROLE: (key) => key.role,
    CREATED: (key) => key.created_at,
    NAME: (key) => key.name,
  });
}

export async function revokeKey(id: string, options: TenantOptions, env: Env): Promise<void> {
  const tenant = tenantOf(options);
  // Neither sent nor shown: it may be the secret itself.
  if (!id.startsWith("key_")) throw new UsageError("Give the key's id, which `keys list` shows.");
  if (!(await withKeys(env, (keys) => keys.revoke(tenant, id)))) {
    throw new UsageError("There is no such key.");
  }
  if (options.json) printJson({ id, revoked: true });
  else say(`Revoked ${id}.`);
}
