import {
  isStoreDenial,
  MOST_USED,
  readMastersInfo,
  type Env,
  type Logger,
  type ServerInfo,
  type Store,
} from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { findRedis } from "../fleet/redis.ts";
import { failure, type Finding } from "./finding.ts";
import { checkCluster } from "./redis-cluster.ts";
import { checkRights, deniedRight } from "./redis-rights.ts";

const NEARLY_FULL = 0.7;
const WAIT_SECONDS = "3";
const megabytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MB`;

function checkEviction(info: ServerInfo): Finding {
  const name = "redis eviction";
  const policy = info.get("maxmemory_policy");
  if (policy === "noeviction") return { name, status: "ok", detail: policy };
  const detail = `the policy is ${policy ?? "unknown"}, so runs may be dropped when memory is short`;
  return failure(name, detail, "Set `maxmemory-policy noeviction` in Redis.");
}

function checkPersistence(info: ServerInfo): Finding {
  const name = "redis persistence";
  if (info.get("aof_enabled") !== "1") {
    const detail = "there is no append-only file, so a restart loses runs";
    return { name, status: "warning", detail, fix: "Set `appendonly yes` in Redis." };
  }
  if (info.get("aof_last_write_status") === "err") {
    return failure(name, "the append-only file cannot be written", "Free space on Redis's disk.");
  }
  return { name, status: "ok", detail: "the append-only file is on" };
}

function checkMemory(info: ServerInfo): Finding {
  const name = "redis memory";
  const used = Number(info.get("used_memory"));
  const limit = Number(info.get("maxmemory"));
  if (!limit) return { name, status: "ok", detail: `${megabytes(used)} used, with no maxmemory` };
  const detail = `${megabytes(used)} of ${megabytes(limit)} used`;
  if (used <= limit * NEARLY_FULL) return { name, status: "ok", detail };
  return {
    name,
    status: used > limit * MOST_USED ? "failed" : "warning",
    detail: `${detail}; new runs are refused by ${MOST_USED * 100}%`,
    fix: "Raise `maxmemory` in Redis, or lower TRIPMATE_RETENTION_DAYS.",
  };
}

function checkServer(info: ServerInfo): Finding[] {
  const name = "redis";
  if (info.size === 0) {
    const detail = "it denies INFO, so its settings go unchecked and nothing notices it filling up";
    return [{ name, status: "warning", detail, fix: "Give the user in REDIS_URL `+info`." }];
  }
  const version = info.get("valkey_version") ?? info.get("redis_version") ?? "unknown";
  return [
    { name, status: "ok", detail: `version ${version}` },
    ...[checkEviction, checkPersistence, checkMemory].map((check) => check(info)),
  ];
}

const SEVERITY = ["off", "ok", "warning", "failed"];

/** Each check once, for the master on which it went worst. */
async function checkMasters(store: Store): Promise<Finding[]> {
  const infos = await readMastersInfo(store);
  const fullestFirst = infos.toSorted(
    (a, b) => Number(b.get("used_memory")) - Number(a.get("used_memory")),
  );
  const worst = new Map<string, Finding>();
  for (const finding of fullestFirst.flatMap(checkServer)) {
    const { status = "off" } = worst.get(finding.name) ?? {};
    if (SEVERITY.indexOf(finding.status) > SEVERITY.indexOf(status)) {
      worst.set(finding.name, finding);
    }
  }
  return [...worst.values(), ...(store.isCluster ? [await checkCluster(store)] : [])];
}

/** Never starts or installs a Redis. `more` runs further checks on one that answers. */
export async function checkRedis(
  env: Env,
  log: Logger,
  more: (store: Store) => Promise<Finding[]>,
): Promise<Finding[]> {
  const name = "redis";
  const url = await findRedis(env);
  if (!url) {
    const detail = "REDIS_URL is not set, and the private Redis of `tripmate up` is not running";
    return [{ name, status: "off", detail }];
  }

  let store: Awaited<ReturnType<typeof openStore>> | undefined;
  try {
    store = await openStore(
      { ...env, REDIS_URL: url, TRIPMATE_REDIS_WAIT_SECONDS: WAIT_SECONDS },
      log,
    );
    const findings = await checkMasters(store);
    const rights = await checkRights(store);
    const usable = rights.every(({ status }) => status === "ok");
    return [...findings, ...rights, ...(usable ? await more(store) : [])];
  } catch (error) {
    if (isStoreDenial(error)) return [deniedRight(error, "+@all -@dangerous +info")];
    const fix = "Start Redis 7 or later there, or correct the address and password in REDIS_URL.";
    return [failure(name, error, fix)];
  } finally {
    store?.close();
  }
}
