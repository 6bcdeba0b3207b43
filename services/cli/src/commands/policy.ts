import type { Env } from "@tripmate/platform";
import { withFleet } from "../fleet/client.ts";
import { printJson } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import type { JsonOption } from "./options.ts";
import { readPolicyFile } from "./policy-file.ts";

export interface PolicyOptions extends JsonOption {
  readonly tenant?: string;
}

/** Always as JSON, which `set` takes back. Only `--json` adds what its places were taken to mean. */
export async function show({ tenant, json }: PolicyOptions, env: Env): Promise<void> {
  const policy = await withFleet(env, ({ client }) =>
    client.call("getPolicy", { query: { tenant } }),
  );
  printJson(json ? policy : { ...policy, places: undefined });
}

export async function set(file: string, { tenant, json }: PolicyOptions, env: Env): Promise<void> {
  const body = await readPolicyFile(file);
  const policy = await withFleet(env, ({ client }) =>
    client.call("setPolicy", { query: { tenant }, body }),
  );
  if (json) {
    printJson(policy);
    return;
  }
  for (const [key, place] of Object.entries(policy.places ?? {})) {
    const area = place.kind === "country" ? [] : [place.region, place.country].filter(Boolean);
    say(`"${key}" is the ${place.kind} ${[place.name, ...area].join(", ")}.`);
  }
  say(`Saved as version ${policy.version}, for trips submitted from now on.`);
}

export async function remove({ tenant, json }: PolicyOptions, env: Env): Promise<void> {
  await withFleet(env, ({ client }) => client.call("removePolicy", { query: { tenant } }));
  if (json) printJson({ removed: true });
  else say("Removed. Trips that were already submitted keep their policy.");
}
