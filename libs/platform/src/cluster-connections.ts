import { randomInt } from "node:crypto";
import { Cluster, Redis, type ClusterOptions } from "ioredis";
import { reconnectDelayMs, type Connections } from "./connections.ts";
import type { ClusterAddress } from "./redis-url.ts";
import type { Watchdog } from "./watchdog.ts";

const CONNECT_TIMEOUT_MS = 3000;
/** While a node is lost, this is how often the others are asked who has its slots now. */
const REFRESH_MS = 250;

/**
 * Fails commands while the cluster is out of reach. Turning the offline queue off would do that too,
 * but would also fail those that only have to wait for one node's handshake.
 */
class FailFastCluster extends Cluster {
  override sendCommand(...args: Parameters<Cluster["sendCommand"]>): unknown {
    const [command] = args;
    // The check that makes the cluster ready is a CLUSTER command.
    if (this.status === "ready" || command.name === "cluster") return super.sendCommand(...args);
    command.reject(new Error("Connection is closed."));
    return command.promise;
  }
}

/**
 * BullMQ waits for jobs on a copy of a worker's connection. When a wait overruns, as in a failover,
 * it disconnects the copy, and connects it again once every node has closed. A redirection that
 * arrives meanwhile adds a node which nothing would close, and the worker would never take another job.
 */
class WorkersCluster extends Cluster {
  override duplicate(...args: Parameters<Cluster["duplicate"]>): Cluster {
    const copy = super.duplicate(...args);
    return copy.on("+node", (node) => {
      if (copy.status === "disconnecting") node.disconnect();
    });
  }
}

/**
 * Stays connected to every node, replicas included. A failover is then noticed without a command
 * having to fail, and once all nodes are lost ioredis starts again from the names in the URL.
 */
function followNodes(cluster: Cluster): void {
  const connect = (node: Redis) => {
    if (cluster.status === "ready" && node.status === "wait") node.connect().catch(() => undefined);
  };
  const refresh = () => cluster.status === "ready" && cluster.refreshSlotsCache();
  cluster.on("ready", () => cluster.nodes().forEach(connect));
  cluster.on("+node", connect);
  cluster.on("-node", () => void setTimeout(refresh, REFRESH_MS).unref());
}

export function connectToCluster(
  { seeds, access }: ClusterAddress,
  watchdog: Watchdog,
): Connections {
  const nodeOptions = { ...access, connectTimeout: CONNECT_TIMEOUT_MS };
  const options = {
    // A node that is loading its data refuses commands, where the check would hold them.
    redisOptions: { ...nodeOptions, enableReadyCheck: false, maxRetriesPerRequest: null },
    clusterRetryStrategy: reconnectDelayMs,
    slotsRefreshTimeout: CONNECT_TIMEOUT_MS,
    // Each connection looks its host up, as it does for a single Redis.
    dnsLookup: (host, found) => found(null, host),
  } satisfies ClusterOptions;

  const redis = new FailFastCluster(seeds, {
    ...options,
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
  });
  redis.on("+node", (node) => watchdog.dropWhenSilent(node));
  followNodes(redis);

  function anyMaster() {
    const masters = redis.nodes("master").map((node) => node.options);
    const known = masters.length > 0 ? masters : seeds;
    const { host = "", port = 0 } = known[randomInt(known.length)] ?? {};
    return { host, port };
  }

  return {
    redis,
    servers: (role) => redis.nodes(role),
    connect() {
      const waiting = new WorkersCluster(seeds, {
        ...options,
        // Each try during a failover counts as a redirection, and the default is spent in two seconds.
        maxRedirections: Number.MAX_SAFE_INTEGER,
        // If the check fails, `connect()` never settles, and a worker that awaits it takes no more jobs.
        enableReadyCheck: false,
      });
      waiting.on("+node", (node) => watchdog.keepProbing(node));
      followNodes(waiting);
      // The shared connection reports an outage once, for all of them.
      waiting.on("error", () => undefined);
      return waiting;
    },
    // Every node hears every message. The cluster client's own subscriber would change nodes without
    // saying so, and listeners must learn that they may have missed something.
    connectSubscriber() {
      const subscriber = new Redis({
        ...nodeOptions,
        ...anyMaster(),
        retryStrategy: reconnectDelayMs,
        maxRetriesPerRequest: null,
      });
      subscriber.on("reconnecting", () => Object.assign(subscriber.options, anyMaster()));
      watchdog.keepProbing(subscriber);
      return subscriber.on("error", () => undefined);
    },
  };
}
