import { isStoreDenial, messageOf, type Store } from "@tripmate/platform";
import { failure, type Finding } from "./finding.ts";

const name = "redis rights";

/** A harmless use of each kind of right that the fleet cannot do without, by its ACL rule. */
function probesOf({ redis, prefix }: Store): [rule: string, probe: () => Promise<unknown>][] {
  const unused = `${prefix}:doctor`;
  return [
    [`~${prefix}:* +@read`, () => redis.exists(unused)],
    [`~${prefix}:* +@write`, () => redis.hdel(unused, "nothing")],
    [`&${prefix}:* +@pubsub`, () => redis.publish(unused, "")],
    ["+pubsub|numsub", () => redis.pubsub("NUMSUB", unused)],
    ["+@scripting", () => redis.eval("return 1", 0)],
  ];
}

export function deniedRight(error: unknown, rule: string): Finding {
  const detail = `the user in REDIS_URL is denied something: ${messageOf(error)}`;
  return failure(name, detail, `Give that Redis user \`${rule}\`.`);
}

export async function checkRights(store: Store): Promise<Finding[]> {
  const denials: Finding[] = [];
  for (const [rule, probe] of probesOf(store)) {
    // Other faults, such as a full Redis, have checks of their own.
    await probe().catch((error: unknown) => {
      if (isStoreDenial(error)) denials.push(deniedRight(error, rule));
    });
  }
  if (denials.length > 0) return denials;
  return [{ name, status: "ok", detail: "it may use its keys, its channels and scripts" }];
}
