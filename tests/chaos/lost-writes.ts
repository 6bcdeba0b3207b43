// The evidence of what a failover loses: a master and its replica compared, while neither changes.
import { Redis } from "ioredis";
import { z } from "zod";
import { nothingLost, type Lost } from "./history.ts";

/** The hash of a run, a thread or a delivery. Each commit gives it a new token. */
const RECORD = /:((run|thr|dlv)_[0-9a-f]+)$/;

const StoredEvent = z.object({
  type: z.string(),
  data: z.record(z.string(), z.unknown()).default({}),
});
const StoredApproval = z.object({
  revision: z.number(),
  verdict: z.object({ action: z.string() }).optional(),
});
const StoredRun = z.object({ meta: z.object({ approvals: z.array(StoredApproval) }) });
const StoredThread = z.object({
  meta: z.object({ turns: z.array(z.object({ content: z.string() })) }),
});
const StoredDelivery = z.object({
  event_id: z.string(),
  attempts: z.array(z.unknown()),
  sending: z.unknown().optional(),
});

interface Pair {
  master: Redis;
  replica: Redis;
}

async function readField<Value>(node: Redis, key: string, field: string, schema: z.ZodType<Value>) {
  const text = await node.hget(key, field);
  return text === null ? null : schema.parse(JSON.parse(text));
}

async function findChangedKeys({ master, replica }: Pair): Promise<string[]> {
  const keys = (await master.keys("*")).filter(
    (key) => RECORD.test(key) && !key.includes(":queue:"),
  );
  const tokensOn = (node: Redis) => Promise.all(keys.map((key) => node.hget(key, "token")));
  const [latest, kept] = await Promise.all([tokensOn(master), tokensOn(replica)]);
  return keys.filter((_, at) => latest[at] !== kept[at]);
}

async function addRun({ master, replica }: Pair, key: string, runId: string, lost: Lost) {
  const kept = await replica.llen(`${key}:events`);
  const run = await readField(master, key, "run", StoredRun);
  if (kept === 0) lost.created.push(runId);
  for (const [at, line] of (await master.lrange(`${key}:events`, kept, -1)).entries()) {
    const id = `${runId.replace("run_", "evt_")}_${kept + at + 1}`;
    const { type, data } = StoredEvent.parse(JSON.parse(line));
    // A decision's event names its draft, and the run holds its action.
    const draft = run?.meta.approvals.find(({ revision }) => revision === data["revision"]);
    lost.events.push({ runId, id, type, data: { ...data, ...draft?.verdict } });
  }
}

async function addThread({ master, replica }: Pair, key: string, threadId: string, lost: Lost) {
  const latest = await readField(master, key, "run", StoredThread);
  const kept = await readField(replica, key, "run", StoredThread);
  if (!kept) lost.created.push(threadId);
  const turns = latest?.meta.turns.slice(kept?.meta.turns.length) ?? [];
  lost.messages.push(...turns.map(({ content }) => ({ threadId, content })));
}

const attemptsBegun = (delivery: z.infer<typeof StoredDelivery> | null) =>
  (delivery?.attempts.length ?? 0) + (delivery?.sending ? 1 : 0);

async function addDelivery({ master, replica }: Pair, key: string, lost: Lost) {
  const latest = await readField(master, key, "delivery", StoredDelivery);
  const kept = await readField(replica, key, "delivery", StoredDelivery);
  for (let count = attemptsBegun(kept); latest && count < attemptsBegun(latest); count++) {
    lost.attempts.push(latest.event_id);
  }
}

export async function readLost(masterUrl: string, replicaUrl: string): Promise<Lost> {
  const connect = (url: string) => new Redis(url, { retryStrategy: null, protocol: 2 });
  const pair = { master: connect(masterUrl), replica: connect(replicaUrl) };
  const lost = nothingLost();
  try {
    await pair.replica.readonly();
    for (const key of await findChangedKeys(pair)) {
      const [, id = "", kind] = RECORD.exec(key) ?? [];
      if (kind === "run") await addRun(pair, key, id, lost);
      else if (kind === "thr") await addThread(pair, key, id, lost);
      else await addDelivery(pair, key, lost);
    }
    return lost;
  } finally {
    pair.master.disconnect();
    pair.replica.disconnect();
  }
}
