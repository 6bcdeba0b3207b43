import type { RedisOptions as AnyOptions } from "ioredis";
import { SettingError } from "./settings.ts";

export type RedisOptions = Omit<AnyOptions, "replyMapping">;

const FORMS = "must be a redis://, rediss://, redis+sentinel:// or unix:// URL";
const SENTINEL_HOSTS = /^(rediss?\+sentinel:\/\/(?:[^/]*@)?)([^/@]+)/;

function addressOf(url: URL, defaultPort: number): { host: string; port: number } {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || defaultPort) };
}

function databaseOf(path: string | undefined): number {
  if (!/^\d*$/.test(path ?? "")) throw new TypeError("The database must be a number");
  return Number(path ?? 0);
}

function parse(text: string): RedisOptions {
  // A URL has one host, so a list of sentinels is taken out before parsing.
  const sentinels = SENTINEL_HOSTS.exec(text)?.[2]?.split(",");
  const url = new URL(text.replace(SENTINEL_HOSTS, "$1sentinels"));
  const credentials = {
    ...(url.username && { username: decodeURIComponent(url.username) }),
    ...(url.password && { password: decodeURIComponent(url.password) }),
  };
  const secure = url.protocol.startsWith("rediss");
  const [, first, second] = url.pathname.split("/");

  if (url.protocol === "unix:") return { ...credentials, path: decodeURIComponent(url.pathname) };
  if (sentinels && first) {
    const sentinelPassword = url.searchParams.get("sentinel_password");
    return {
      ...credentials,
      name: first,
      db: databaseOf(second),
      sentinels: sentinels.map((host) => addressOf(new URL(`redis://${host}`), 26_379)),
      failoverDetector: true,
      ...(sentinelPassword && { sentinelPassword }),
      ...(secure && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
    };
  }
  if (!/^rediss?:$/.test(url.protocol) || !url.hostname) throw new TypeError("Unknown form");
  return {
    ...credentials,
    ...addressOf(url, 6379),
    db: databaseOf(first),
    ...(secure && { tls: {} }),
  };
}

/** Sentinel's form is `redis+sentinel://[:password@]host:port,host:port/master[/db]`. */
export function parseRedisUrl(text: string): RedisOptions {
  try {
    return parse(text);
  } catch {
    // The parser's own error would repeat the URL, password and all.
    throw new SettingError("REDIS_URL", FORMS);
  }
}
