import { defineScript, type Store } from "@tripmate/platform";
import { z } from "zod";
import type { RedisCommand } from "./run.ts";

/** A read that must answer with a number below `limit`, or nothing is written. */
export interface Guard {
  name: string;
  read: RedisCommand;
  limit: number;
}

export interface Commit {
  key: string;
  /** The token that the hash must still hold, or "" if it must not exist. */
  expected: string;
  /** The token that `writes` store. Finding it means that this commit was sent twice, and won. */
  token: string;
  guards?: readonly Guard[];
  writes: readonly RedisCommand[];
}

export type CommitResult =
  | { outcome: "won"; lastReply: number }
  | { outcome: "lost" }
  | { outcome: "refused"; guard: string };

// ARGV: expected, token, the guards' count and their limits, then each command as its length
// and its words. Guards come first because Lua does not roll back.
const compareAndSet = defineScript(`
  local held = redis.call("HGET", KEYS[1], "token") or ""
  if held ~= ARGV[1] then return { held == ARGV[2] and "won" or "lost", 0 } end
  local guards = tonumber(ARGV[3])
  local at, index, reply = 4 + guards, 1, 0
  while at <= #ARGV do
    local last = at + tonumber(ARGV[at])
    reply = redis.call(unpack(ARGV, at + 1, last))
    if index <= guards and reply >= tonumber(ARGV[3 + index]) then
      return { "refused", index - 1 }
    end
    at, index = last + 1, index + 1
  end
  return { "won", tonumber(reply) or 0 }
`);

const Reply = z.tuple([z.enum(["won", "lost", "refused"]), z.number()]);

/** Told every key beforehand, a cluster refuses the whole commit while their slot is being moved. */
function keysIn(commands: readonly RedisCommand[]): string[] {
  return commands.flatMap(([name, key]) => (name === "PUBLISH" ? [] : [key]));
}

/** The one door for writes: all of them happen, at once, or none does. They share a partition. */
export async function commit(store: Store, request: Commit): Promise<CommitResult> {
  const { key, expected, token, guards = [], writes } = request;
  const args = [expected, token, guards.length, ...guards.map(({ limit }) => limit)];
  const commands = [...guards.map(({ read }) => read), ...writes];
  for (const command of commands) args.push(command.length, ...command);
  const keys = store.isCluster ? [...new Set([key, ...keysIn(commands)])] : [key];
  const [outcome, value] = Reply.parse(await compareAndSet(store.redis, keys, args));
  if (outcome === "refused") return { outcome, guard: guards[value]?.name ?? "" };
  return outcome === "won" ? { outcome, lastReply: value } : { outcome };
}
