import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "@tripmate/platform/ports";
import { Redis } from "ioredis";
import { startTestRedis, type TestRedis } from "./redis-server.ts";

const SLOTS = 16_384;
const POLL_MS = 50;

export interface ClusterShape {
  readonly masters?: number;
  /** For each master. */
  readonly replicas?: number;
  /** How long a node is silent before the others give it up. */
  readonly nodeTimeoutMs?: number;
  /** More arguments for every server. */
  readonly args?: readonly string[];
}

export interface ClusterNode extends TestRedis {
  readonly port: number;
  /** Sends one command to this node alone. */
  call(command: string, ...args: (string | number)[]): Promise<unknown>;
}

/** A real Redis Cluster on loopback. The controls of a `TestRedis` act on all its nodes. */
export interface TestCluster extends TestRedis {
  readonly nodes: readonly ClusterNode[];
  /** The running nodes that are masters now. */
  masters(): Promise<ClusterNode[]>;
  masterOf(key: string): Promise<ClusterNode>;
  /** Resolves once every replica has what its master had at the call. */
  replicated(): Promise<void>;
  /** Resolves once every running node serves, and none names a stopped node as a master. */
  healthy(): Promise<void>;
}

async function until(isSo: () => Promise<boolean>): Promise<void> {
  while (!(await isSo())) await sleep(POLL_MS);
}

async function startNode({ nodeTimeoutMs = 5000, args = [] }: ClusterShape) {
  const busPort = await freePort();
  const settings = {
    "cluster-enabled": "yes",
    "cluster-port": busPort,
    "cluster-node-timeout": nodeTimeoutMs,
    "cluster-replica-validity-factor": 0,
    "repl-diskless-sync-delay": 0,
    // A replica that has been sent nothing is not listed, and its master's pings count.
    "repl-ping-replica-period": 1,
  };
  const own = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const server = await startTestRedis({ args: [...own, ...args] });
  const port = Number(new URL(server.url).port);
  async function call(command: string, ...words: (string | number)[]) {
    const redis = new Redis(server.url, { retryStrategy: null, commandTimeout: 2000, protocol: 2 });
    redis.on("error", () => undefined);
    return redis.call(command, ...words).finally(() => redis.disconnect());
  }
  return { ...server, port, busPort, call };
}

/** A node's answer as text, or null if it is stopped. */
const askText = (node: ClusterNode, command: string, word: string) =>
  node.call(command, word).then(String, () => null);

async function offsetOf(node: ClusterNode): Promise<number> {
  const info = await askText(node, "INFO", "replication");
  return Number(/master_repl_offset:(\d+)/.exec(info ?? "")?.[1]);
}

/** Each node that this one knows of: its port, its flags and its master's id. Null if it is stopped. */
async function viewOf(node: ClusterNode) {
  const table = await askText(node, "CLUSTER", "NODES");
  if (table === null) return null;
  const rows = table.trim().split("\n");
  return rows.map((row) => {
    const [id, address = "", flags = "", masterId, , , , , ...slots] = row.split(" ");
    return { id, port: Number(/:(\d+)@/.exec(address)?.[1]), flags, masterId, slots };
  });
}

/** The slots are divided as `redis-cli --cluster create` divides them: in even ranges. */
export async function startTestCluster(shape: ClusterShape = {}): Promise<TestCluster> {
  const { masters = 3, replicas = 0 } = shape;
  const nodes: Awaited<ReturnType<typeof startNode>>[] = [];
  // One at a time, so that no two are given the same free port.
  while (nodes.length < masters * (1 + replicas)) nodes.push(await startNode(shape));
  const onAll = async (act: (node: ClusterNode) => Promise<unknown>) => {
    await Promise.all(nodes.map(act));
  };
  const nodeAt = (port: number | undefined) => nodes.filter((node) => node.port === port);

  async function readView() {
    const views = await Promise.all(nodes.map(viewOf));
    return views.find((view) => view !== null) ?? [];
  }

  async function isHealthy(): Promise<boolean> {
    const views = await Promise.all(nodes.map(viewOf));
    const running = nodes.filter((_, at) => views[at]);
    const holders = views.flatMap((view) => view?.filter(({ slots }) => slots.length > 0) ?? []);
    if (!holders.every(({ port }) => running.some((node) => node.port === port))) return false;
    const states = await Promise.all(running.map((node) => askText(node, "CLUSTER", "INFO")));
    return states.every((state) => state?.includes("cluster_state:ok"));
  }

  const cluster: TestCluster = {
    url: `redis+cluster://${nodes.map(({ port }) => `127.0.0.1:${port}`).join()}`,
    nodes,
    async masters() {
      const roles = await Promise.all(nodes.map((node) => askText(node, "INFO", "replication")));
      return nodes.filter((_, at) => roles[at]?.includes("role:master"));
    },
    async masterOf(key) {
      const slot = Number(await Promise.any(nodes.map((n) => n.call("CLUSTER", "KEYSLOT", key))));
      const holds = (range: string) => {
        const [first = NaN, last = first] = range.split("-").map(Number);
        return first <= slot && slot <= last;
      };
      const [master] = nodeAt((await readView()).find(({ slots }) => slots.some(holds))?.port);
      if (!master) throw new Error(`No master holds ${key}`);
      return master;
    },
    async replicated() {
      const view = await readView();
      for (const { port, masterId } of view.filter(({ flags }) =>
        /slave(,nofailover)?$/.test(flags),
      )) {
        const [replica] = nodeAt(port);
        const [master] = nodeAt(view.find(({ id }) => id === masterId)?.port);
        if (!replica || !master) continue;
        const written = await offsetOf(master);
        await until(async () => (await offsetOf(replica)) >= written);
      }
    },
    healthy: () => until(isHealthy),
    stop: () => onAll((node) => node.stop()),
    kill: () => onAll((node) => node.kill()),
    signal: (signal) => nodes.forEach((node) => node.signal(signal)),
    start: () => onAll((node) => node.start()).then(() => cluster.healthy()),
    restart: () => cluster.stop().then(() => cluster.start()),
    close: () => onAll((node) => node.close()),
  };

  for (const [at, node] of nodes.entries()) {
    await node.call("CLUSTER", "SET-CONFIG-EPOCH", at + 1);
    const [first, next] = [at, at + 1].map((edge) => Math.round((edge * SLOTS) / masters));
    if (at < masters) await node.call("CLUSTER", "ADDSLOTSRANGE", first ?? 0, (next ?? 0) - 1);
    for (const { port, busPort } of nodes.slice(0, at)) {
      await node.call("CLUSTER", "MEET", "127.0.0.1", port, busPort);
    }
  }
  await cluster.healthy();

  for (const [at, replica] of nodes.slice(masters).entries()) {
    const masterId = await nodes[at % masters]?.call("CLUSTER", "MYID");
    await replica.call("CLUSTER", "REPLICATE", String(masterId));
  }
  await until(async () => {
    const views = await Promise.all(nodes.map(viewOf));
    const known = views.map((view) => view?.filter(({ flags }) => flags.includes("slave")).length);
    const links = await Promise.all(nodes.map((node) => askText(node, "INFO", "replication")));
    const linked = links.filter((info) => info?.includes("master_link_status:up")).length;
    return [linked, ...known].every((count) => count === masters * replicas);
  });
  return cluster;
}

/** A single Redis, or a cluster of three when TRIPMATE_TEST_REDIS is "cluster". */
export function startChosenRedis(options: Pick<ClusterShape, "args"> = {}): Promise<TestRedis> {
  const isCluster = process.env["TRIPMATE_TEST_REDIS"] === "cluster";
  return isCluster ? startTestCluster(options) : startTestRedis(options);
}
