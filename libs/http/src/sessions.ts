import { randomBytes } from "node:crypto";
import { Me, type Person } from "@tripmate/contracts";
import { sha256, type Store } from "@tripmate/platform";

export type Member = Pick<Me, "tenant" | "role" | "name"> & { person: Person };

/** The sessions of people who have signed in. A session's id is a hash of its secret, which is not kept. */
export function createSessionStore({ redis, prefix }: Store) {
  const keyOf = (id: string) => `${prefix}:session:${id}`;
  const idOf = (secret: string) => `ses_${sha256(secret)}`;

  return {
    /** Gets a message when the session is ended before its time. */
    channelOf: keyOf,

    /** Gives the secret, for the cookie. */
    async start(member: Member, lifetimeMs: number): Promise<string> {
      const secret = randomBytes(32).toString("base64url");
      const now = Date.now();
      const session: Me = {
        id: idOf(secret),
        ...member,
        created_at: new Date(now).toISOString(),
        expires_at: new Date(now + lifetimeMs).toISOString(),
      };
      await redis.set(keyOf(session.id), JSON.stringify(session), "PX", lifetimeMs);
      return secret;
    },

    async find(secret: string): Promise<Me | null> {
      const stored = await redis.get(keyOf(idOf(secret)));
      return stored ? Me.parse(JSON.parse(stored)) : null;
    },

    async has(id: string): Promise<boolean> {
      return (await redis.exists(keyOf(id))) === 1;
    },

    async end(secret: string): Promise<void> {
      const key = keyOf(idOf(secret));
      if ((await redis.del(key)) > 0) await redis.publish(key, "ended");
    },
  };
}
