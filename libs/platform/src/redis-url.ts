import { isIP } from "node:net";
import type { RedisOptions as AnyOptions } from "ioredis";
import { SettingError } from "./settings.ts";

export type RedisOptions = Omit<AnyOptions, "replyMapping">;

export interface ClusterAddress {
  /** Any of its nodes, which tell of the others. */
  seeds: { host: string; port: number }[];
  access: Pick<RedisOptions, "username" | "password" | "family" | "tls">;
}

const FORMS = "must be a redis://, rediss://, redis+sentinel://, redis+cluster:// or unix:// URL";
const ESCAPING = "with any of % / ? # in its password written as %25 %2F %3F %23";
const PARAMETERS = ["db", "family", "sentinel_password"];
const LISTED_HOSTS = /^(rediss?\+(?:sentinel|cluster):\/\/(?:[^/]*@)?)([^/@]+)/i;

const refusal = (problem: string) => new SettingError("REDIS_URL", problem);

function addressOf(url: URL, defaultPort: number): { host: string; port: number } {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || defaultPort) };
}

/** What every form may have. `path` is the part of the path that names the database. */
function accessOf(url: URL, path: string[]): RedisOptions {
  if ([...url.searchParams.keys()].some((name) => !PARAMETERS.includes(name))) {
    throw refusal(`takes only the parameters ${PARAMETERS.join(", ")}, ${ESCAPING}`);
  }
  const database = path.join("/") || (url.searchParams.get("db") ?? "0");
  if (!/^\d+$/.test(database)) throw refusal(`must end in a database's number, ${ESCAPING}`);
  const family = url.searchParams.get("family") ?? "0";
  if (!/^[046]$/.test(family)) throw refusal("must have a family of 0, 4 or 6");
  return {
    db: Number(database),
    family: Number(family),
    ...(url.username && { username: decodeURIComponent(url.username) }),
    ...(url.password && { password: decodeURIComponent(url.password) }),
  };
}

/** Hosted Redis is often routed by the name in the handshake, which Node sends only when told. */
const tlsFor = (host: string) => (isIP(host) ? {} : { servername: host });

function addressesOf(hosts: string[], defaultPort: number) {
  return hosts.map((host) => {
    if (!host.trim()) throw new TypeError("An empty host");
    return addressOf(new URL(`redis://${host.trim()}`), defaultPort);
  });
}

function parse(text: string): RedisOptions | ClusterAddress {
  // A URL has one host, so a list of them is taken out before parsing.
  const hosts = LISTED_HOSTS.exec(text)?.[2]?.split(",");
  const url = new URL(text.replace(LISTED_HOSTS, "$1hosts"));
  if (url.protocol === "unix:") {
    return { ...accessOf(url, []), path: decodeURIComponent(url.pathname) };
  }
  // In redis://user:12#ab@host the password's start would pass for a port.
  if (url.hash || url.pathname.includes("@")) throw new TypeError("An unescaped password");

  const secure = url.protocol.startsWith("rediss");
  const path = url.pathname.split("/").filter(Boolean);
  if (hosts && url.protocol.endsWith("cluster:")) {
    const { db, ...access } = accessOf(url, path);
    if (db !== 0) throw refusal("must name no database, since a cluster has only one");
    const seeds = addressesOf(hosts, 6379);
    // Nodes are often announced by address, which their certificate does not name.
    return { seeds, access: { ...access, ...(secure && { tls: tlsFor(seeds[0]?.host ?? "") }) } };
  }
  if (hosts) {
    const [name, ...rest] = path;
    const access = accessOf(url, rest);
    if (!name) throw refusal("must name the master: redis+sentinel://HOST:PORT/MASTER_NAME");
    const sentinelPassword = url.searchParams.get("sentinel_password");
    return {
      ...access,
      name: decodeURIComponent(name),
      sentinels: addressesOf(hosts, 26_379),
      failoverDetector: true,
      ...(sentinelPassword && { sentinelPassword }),
      ...(secure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
    };
  }
  if (!/^rediss?:$/.test(url.protocol) || !url.hostname) throw new TypeError("Unknown form");
  const address = addressOf(url, 6379);
  return { ...accessOf(url, path), ...address, ...(secure && { tls: tlsFor(address.host) }) };
}

/**
 * Sentinel's form is `redis+sentinel://[:password@]host:port,host:port/master[/db]`,
 * and a cluster's is `redis+cluster://[user:password@]host:port,host:port`.
 */
export function parseRedisUrl(text: string): RedisOptions | ClusterAddress {
  try {
    return parse(text);
  } catch (error) {
    // The parser's own error would repeat the URL, password and all.
    throw error instanceof SettingError ? error : refusal(`${FORMS}, ${ESCAPING}`);
  }
}
