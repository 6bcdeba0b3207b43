import { KeyRequest } from "@tripmate/contracts";
import { createKeyStore } from "@tripmate/http/keys";
import { createLogger, type Env } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { UsageError } from "../exit.ts";
import { reachRedis } from "../fleet/redis.ts";

export type KeyOptions = Readonly<Record<keyof KeyRequest, string>>;

export async function createKey(options: KeyOptions, env: Env): Promise<void> {
  const { data: request, error } = KeyRequest.safeParse(options);
  if (error) {
    const problems = error.issues.map(({ path, message }) => `--${path.join()}: ${message}`);
    throw new UsageError(problems.join("\n"));
  }

  const log = createLogger(env);
  const redis = await reachRedis(env);
  try {
    const store = await openStore({ ...env, REDIS_URL: redis.url }, log);
    const { key } = await createKeyStore(store)
      .create(request)
      .finally(() => store.close());
    console.log(key);
  } finally {
    await redis.close();
  }
}
