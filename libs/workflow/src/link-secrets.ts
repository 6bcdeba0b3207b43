import { randomBytes } from "node:crypto";
import { readPublicUrl, readSettings, setting, type Host } from "@tripmate/platform";
import { z } from "zod";
import { createLinkSigner, type LinkSigner } from "./links.ts";

export const LinkSettings = z.object({
  TRIPMATE_SIGNING_SECRETS: setting.list
    .pipe(z.array(z.string().min(16, "each secret needs at least 16 characters")))
    .default([]),
});

/** For `host.shared`: signs with the configured secrets, or with one that is kept in Redis. */
export async function openLinkSigner({ env, store }: Host): Promise<LinkSigner> {
  const settings = readSettings(LinkSettings, env);
  const baseUrl = readPublicUrl(env);
  const key = `${store.prefix}:signing-secret`;

  const [newest, ...older] = settings.TRIPMATE_SIGNING_SECRETS;
  if (newest) {
    // Links sent before any secret was configured go on working.
    const made = await store.redis.get(key);
    return createLinkSigner(baseUrl, [newest, ...older, ...(made ? [made] : [])]);
  }

  const offered = randomBytes(32).toString("base64url");
  const secret = (await store.redis.set(key, offered, "NX", "GET")) ?? offered;
  // If Redis comes back empty, replicas that start later must still agree with this one.
  store.redis.on("ready", () => void store.redis.set(key, secret, "NX").catch(() => undefined));
  return createLinkSigner(baseUrl, [secret]);
}
