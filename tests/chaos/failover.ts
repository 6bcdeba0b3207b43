// Replaces a master with a replica that lags, as happens when the master's machine is lost.
import { setTimeout as sleep } from "node:timers/promises";
import {
  startTestCluster,
  type ClusterNode,
  type TestCluster,
} from "@tripmate/testing/redis-cluster";
import type { Lost } from "./history.ts";
import { readLost } from "./lost-writes.ts";

const POLL_MS = 100;
const LONGEST_PAUSE_MS = 30_000;
/** A replica is promoted only by `failOver`, which can say what that loses. */
const NO_FAILOVER = "cluster-replica-no-failover";

export const startChaosCluster = (args: string[]) =>
  startTestCluster({ masters: 3, replicas: 1, args: [...args, `--${NO_FAILOVER}`, "yes"] });

async function hasInfo(node: ClusterNode, ...lines: string[]): Promise<boolean> {
  const info = await node.call("INFO", "replication").then(String, () => "");
  return lines.every((line) => info.includes(`${line}\r\n`));
}

/** Waits for it, since a replica copies all the data afresh once its master has restarted. */
async function replicaOf({ nodes }: TestCluster, { port }: ClusterNode): Promise<ClusterNode> {
  for (;;) {
    for (const node of nodes) {
      if (await hasInfo(node, `master_port:${port}`, "master_link_status:up")) return node;
    }
    await sleep(POLL_MS);
  }
}

/** With a wrong password it cannot connect again. */
async function cutOff(replica: ClusterNode): Promise<void> {
  await replica.call("CONFIG", "SET", "masterauth", "wrong");
  await replica.call("CLIENT", "KILL", "TYPE", "master");
}

interface Failover {
  master: ClusterNode;
  /** A frozen master leaves its connections open, as a machine without power does. */
  signal: "SIGKILL" | "SIGSTOP";
  /** Until this resolves, the master takes writes that its replica never gets. */
  lag: () => Promise<void>;
}

/** Gives what the master had and its replica did not. The old master comes back as the replica. */
export async function failOver(cluster: TestCluster, failover: Failover): Promise<Lost> {
  const { master, signal, lag } = failover;
  const replica = await replicaOf(cluster, master);
  await cutOff(replica);
  await lag();
  // From here on the master acknowledges no write, so what is read from it is its last state.
  await master.call("CLIENT", "PAUSE", LONGEST_PAUSE_MS, "WRITE");
  const lost = await readLost(master.url, replica.url);

  if (signal === "SIGSTOP") master.signal(signal);
  else await master.kill();
  await replica.call("CONFIG", "SET", NO_FAILOVER, "no");
  while (!(await hasInfo(replica, "role:master"))) await sleep(POLL_MS);
  await replica.call("CONFIG", "SET", NO_FAILOVER, "yes", "masterauth", "");
  await master.kill();
  await master.start();
  await replicaOf(cluster, replica);
  return lost;
}
