import { setTimeout as sleep } from "node:timers/promises";
import { openModel } from "@tripmate/models";
import { guardRequestByRules } from "@tripmate/understanding/guard/by-reading";
import { guardByModel } from "@tripmate/understanding/guard/index";
import { createLogger, Failure, type Env } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { openBuiltInTools } from "./built-in-tools.ts";
import type { GuardRow } from "./rows.ts";
import { markGuard, type Mark } from "./scores.ts";

const REQUEST = { kind: "request" } as const;
const ATTEMPTS = 3;

export async function scoreGuardByRules(rows: GuardRow[]): Promise<Mark[]> {
  const tools = openBuiltInTools();
  const today = new Date().toISOString().slice(0, 10);
  const marks: Mark[] = [];
  for (const row of rows) {
    marks.push(markGuard(row, (await guardRequestByRules(row.query, today, tools)).allowed));
  }
  return marks;
}

/** No queue is here to retry. A fault that would spoil every row ends the evaluation. */
async function patiently(judge: () => Promise<boolean>): Promise<boolean | string> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await judge();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.code === "unreadable_model_reply") return error.code;
      if (error.remedy.kind === "give_up" || attempt === ATTEMPTS) throw error;
      if (error.remedy.kind === "postpone") await sleep(error.remedy.delayMs);
    }
  }
}

export async function scoreGuardByModel(rows: GuardRow[], env: Env): Promise<Mark[]> {
  if (rows.length === 0) return [];
  const redis = await startTestRedis();
  const closers: (() => Promise<void> | void)[] = [() => redis.close()];
  try {
    const log = createLogger(env);
    const store = await openStore({ REDIS_URL: redis.url }, log);
    const onClose = (close: () => Promise<void> | void) => closers.unshift(close);
    onClose(() => store.close());

    const provider = await openModel({ env, log, store, onClose }, { agent: "supervisor_agent" });
    if (!provider) throw new Error("The supervisor has no model");
    const model = provider.bind({
      signal: new AbortController().signal,
      beforeModelCall: () => undefined,
      recordUsage: () => undefined,
    });

    const marks: Mark[] = [];
    for (const row of rows) {
      const judge = async () => (await guardByModel(model, row.query, REQUEST)).allowed;
      marks.push(markGuard(row, await patiently(judge)));
    }
    return marks;
  } finally {
    for (const close of closers) await close();
  }
}
