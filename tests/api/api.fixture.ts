import type { ApiEvent } from "@tripmate/contracts";
import { stateJsonOf } from "@tripmate/engine";
import { findKeys } from "@tripmate/testing/redis";
import { afterAll, afterEach, expect, vi } from "vitest";
import { startFleet, type Fleet, type FleetOptions } from "../harness/index.ts";
import { createReplyCheck } from "./openapi.fixture.ts";

export const DUBAI = "Plan a 3-day trip to Dubai from Mumbai";

interface Sending {
  /** Null sends none. By default, the fleet's admin key. */
  key?: string | null;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** Another gateway's address. */
  via?: string;
}

/** Holds every reply under /v1 that this file fetches, the client's too, to the served document. */
async function checkReplies(fleet: Fleet): Promise<void> {
  const realFetch = globalThis.fetch;
  const faultIn = createReplyCheck(await (await fetch(`${fleet.url}/openapi.json`)).text());
  const faults: string[] = [];
  vi.stubGlobal("fetch", async (url: string, init?: RequestInit) => {
    const response = await realFetch(url, init);
    const method = init?.method?.toLowerCase() ?? "get";
    const { pathname } = new URL(url);
    const fault = pathname.startsWith("/v1/") && (await faultIn(method, response));
    if (fault) faults.push(`${method} ${pathname}: ${fault}`);
    return response;
  });
  afterAll(() => void vi.unstubAllGlobals());
  afterEach(() => expect(faults.splice(0)).toEqual([]));
}

/** One fleet for the calling file. Await it at the top level. */
export async function useApi(options: FleetOptions = {}) {
  const fleet = await startFleet(options);
  afterAll(() => fleet.close());
  await checkReplies(fleet);

  /** `line` is a method and a path, such as "GET /v1/runs". */
  async function send(line: string, { key = fleet.key, body, headers, via }: Sending = {}) {
    const [method = "", path = ""] = line.split(" ");
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(`${via ?? fleet.url}${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: body === undefined ? null : isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: isJson ? (JSON.parse(text) as unknown) : text,
    };
  }

  return { fleet, send };
}

export async function collect(events: AsyncIterable<ApiEvent>): Promise<ApiEvent[]> {
  const seen: ApiEvent[] = [];
  for await (const event of events) seen.push(event);
  return seen;
}

const uncompressed = (_name: string, value: unknown) =>
  typeof value === "string" ? stateJsonOf(value) : value;

/** The names of the keys that hold `marker`, in the name or the value, in any case, compressed or not. */
export async function keysHolding({ store }: Fleet, marker: string): Promise<string[]> {
  const { redis } = store;
  const readers: Record<string, [string, ...string[]]> = {
    none: ["GET"],
    string: ["GET"],
    hash: ["HGETALL"],
    list: ["LRANGE", "0", "-1"],
    set: ["SMEMBERS"],
    zset: ["ZRANGE", "0", "-1"],
    stream: ["XRANGE", "-", "+"],
  };
  const holding: string[] = [];
  for (const key of await findKeys(store, "*")) {
    const [command, ...args] = readers[await redis.type(key)] ?? ["DUMP"];
    const stored = JSON.stringify([key, await redis.call(command, key, ...args)], uncompressed);
    if (stored.toLowerCase().includes(marker.toLowerCase())) holding.push(key);
  }
  return holding;
}
