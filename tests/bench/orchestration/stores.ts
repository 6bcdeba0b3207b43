import { readServerInfo } from "@tripmate/platform/store";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { Redis } from "ioredis";

/** A fresh, empty store on loopback. */
export interface BenchStore {
  url: string;
  pid: number;
  usedBytes(): Promise<number>;
  close(): Promise<void>;
}

export async function startRedis(fsync: "everysec" | "always"): Promise<BenchStore> {
  const server = await startTestRedis({ args: ["--appendfsync", fsync] });
  const redis = new Redis(server.url);
  const read = async (field: string) => Number((await readServerInfo(redis)).get(field));
  return {
    url: server.url,
    pid: await read("process_id"),
    usedBytes: async () =>
      (await read("used_memory")) -
      (await read("mem_not_counted_for_evict")) -
      (await read("mem_clients_normal")),
    close() {
      redis.disconnect();
      return server.close();
    },
  };
}

export async function startPostgres(): Promise<BenchStore> {
  const server = await startTestPostgres();
  return {
    url: server.url,
    pid: server.pid,
    usedBytes: async () => Number(await server.sql("select pg_database_size('postgres')")),
    close: () => server.close(),
  };
}
