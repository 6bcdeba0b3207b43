import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { defineScript, partitionOf, splitKey, type Logger, type Store } from "@tripmate/platform";
import { z } from "zod";
import { isFailureKind, ToolFailure, type FailureKind } from "./tool-failure.ts";

/** A worker that dies while asking holds up the others for this long at most. */
const LEASE_MS = 3000;
const POLL_MS = 25;

/** How long the fleet leaves a tool alone after a failure that asking again would only repeat. */
const PAUSE_SECONDS: Partial<Record<FailureKind, number>> = {
  timeout: 60,
  rate_limited: 60,
  bad_key: 600,
  quota_spent: 600,
  not_in_plan: 3600,
};

/** A refused connection costs nothing to try again. A name that resolves slowly to nothing does. */
const SLOW_FAILURE_MS = 2000;

function pauseSecondsAfter(kind: FailureKind, tookMs: number): number | undefined {
  return PAUSE_SECONDS[kind === "unreachable" && tookMs > SLOW_FAILURE_MS ? "timeout" : kind];
}

/** KEYS: result, pause, lease, failure. ARGV: token, lease in ms, whether we have been waiting. */
const claimCall = defineScript(`
  local result = redis.call("GET", KEYS[1])
  if result then return { "result", result } end
  local failure = redis.call("GET", KEYS[2]) or (ARGV[3] == "1" and redis.call("GET", KEYS[4]))
  if failure then return { "failure", failure } end
  if not redis.call("SET", KEYS[3], ARGV[1], "NX", "PX", ARGV[2]) then return { "wait", "" } end
  redis.call("DEL", KEYS[4])
  return { "ask", "" }`);

/** Sets the time left on our own lease. Zero releases it. Sent whole, to keep its place in line. */
const EXTEND = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("PEXPIRE", KEYS[1], ARGV[2]) end`;

const Claim = z.tuple([z.enum(["result", "failure", "wait", "ask"]), z.string()]);

export interface CallId {
  /** A hash of the tool with its server's settings. */
  tool: string;
  /** A hash of those and the arguments. */
  call: string;
  /** False for our own servers: they pause their sources themselves, and have data to fall back on. */
  mayPause: boolean;
}

export interface Fresh {
  json: string;
  keepSeconds: number;
}

export interface Answer {
  json: string;
  cached: boolean;
}

/** What workers share about tool calls: results, who is asking now, and which tools to let be. */
export class FleetCache {
  readonly #store: Store;
  readonly #log: Logger;

  constructor(store: Store, log: Logger) {
    this.#store = store;
    this.#log = log;
  }

  /** Calls `ask` unless the answer is stored or on its way. Without Redis, it simply asks. */
  async answer(id: CallId, signal: AbortSignal, ask: () => Promise<Fresh>): Promise<Answer> {
    const { redis } = this.#store;
    const { result, pause, lease, failure } = this.#keysOf(id);
    const token = randomUUID();
    for (let waited = 0; ; waited = 1) {
      const claim = claimCall(
        redis,
        [result, pause.partFor(id.call), lease, failure],
        [token, LEASE_MS, waited],
      );
      const [state, value] = Claim.parse((await this.#ifReachable(claim)) ?? ["ask", ""]);
      switch (state) {
        case "result":
          return { json: value, cached: true };
        case "failure":
          throw new ToolFailure(isFailureKind(value) ? value : "error");
        case "ask":
          return { json: await this.#askForAll(id, token, ask), cached: false };
        case "wait":
          await sleep(POLL_MS, undefined, { signal });
      }
    }
  }

  /** Writes are not awaited: one connection keeps them in order, ahead of any later claim. */
  async #askForAll(id: CallId, token: string, ask: () => Promise<Fresh>): Promise<string> {
    const { redis } = this.#store;
    const keys = this.#keysOf(id);
    const write = (command: Promise<unknown>) => void this.#ifReachable(command);
    const extendLease = (ms: number) => write(redis.eval(EXTEND, 1, keys.lease, token, ms));
    const startedAt = performance.now();
    const renewal = setInterval(extendLease, LEASE_MS / 3, LEASE_MS);
    try {
      const { json, keepSeconds } = await ask();
      write(redis.set(keys.result, json, "EX", keepSeconds));
      return json;
    } catch (error) {
      if (error instanceof ToolFailure) {
        const pauseSeconds =
          id.mayPause && pauseSecondsAfter(error.kind, performance.now() - startedAt);
        if (pauseSeconds) {
          for (const part of keys.pause.parts()) {
            write(redis.set(part, error.kind, "EX", pauseSeconds));
          }
        } else {
          write(redis.set(keys.failure, error.kind, "PX", LEASE_MS));
        }
      }
      throw error;
    } finally {
      clearInterval(renewal);
      extendLease(0);
    }
  }

  #keysOf({ tool, call }: CallId) {
    const prefix = `${partitionOf(this.#store, call)}:tool`;
    return {
      result: `${prefix}:result:${call}`,
      // Copied to every partition, since a claim reads it with the keys of its call.
      pause: splitKey(this.#store, `tool:pause:${tool}`),
      lease: `${prefix}:lease:${call}`,
      failure: `${prefix}:failure:${call}`,
    };
  }

  async #ifReachable(command: Promise<unknown>): Promise<unknown> {
    try {
      return await command;
    } catch (err) {
      this.#log.debug({ err }, "tool cache unavailable");
      return undefined;
    }
  }
}
