import { setTimeout as sleep } from "node:timers/promises";
import { readPolicy, RunStore } from "@tripmate/engine";
import { newId } from "@tripmate/platform";
import { readServerInfo } from "@tripmate/platform/store";
import { approvalIdOf, createTripWorkflow } from "@tripmate/workflow";
import type { Fleet } from "../../harness/index.ts";
import { inParallel, median, millisecondsOf, round, type BenchOptions } from "../measure.ts";
import { draft, WHOLE_TRIP, withFleet } from "./trips.ts";

const FEW = 1000;
const SAMPLES = 300;
const IDLE_SECONDS = 10;

const readInfo = async ({ store }: Fleet, field: string) =>
  Number((await readServerInfo(store.redis)).get(field));

/** Gives a function that parks copies of a real draft, through the engine's own commit. */
async function openCopier({ store, client }: Fleet) {
  const runs = new RunStore(store, createTripWorkflow(store), readPolicy({}));
  const { id } = await draft(client);
  const [original, history] = await Promise.all([runs.read(id), runs.readEvents(id, 0)]);
  if (!original) throw new Error("The draft is gone");
  // The commit adds the approval and its event.
  const events = history.slice(0, -1).map(({ number, ...event }) => event);
  const meta = { ...original.run.meta, approvals: [] };
  const graph = { state: original.state(), checkpoint: original.checkpoint };

  return (count: number) =>
    inParallel(count, 16, async () => {
      const run = { ...original.run, id: newId("run"), meta };
      await runs.write(null, { run, events }, { graph });
      return run.id;
    });
}

async function untilNotifierIdle({ store }: Fleet): Promise<void> {
  while ((await store.redis.zcard(`${store.prefix}:trip:due:notifier`)) > 0) await sleep(500);
}

async function measureCosts(fleet: Fleet, toResume: string[]) {
  const { client } = fleet;
  await untilNotifierIdle(fleet);
  const commandsBefore = await readInfo(fleet, "total_commands_processed");
  await sleep(IDLE_SECONDS * 1000);
  const idleCommands = (await readInfo(fleet, "total_commands_processed")) - commandsBefore;

  const timed = async (work: (index: number) => Promise<unknown>) =>
    round(median(await inParallel(SAMPLES, 1, (index) => millisecondsOf(() => work(index)))));
  const submitted: string[] = [];
  const costs = {
    idle_commands_per_s: round(idleCommands / IDLE_SECONDS),
    list_ms: await timed(() => client.call("listRuns", { query: { status: "awaiting_approval" } })),
    inbox_ms: await timed(() => client.call("listApprovals")),
    submit_ms: await timed(async () =>
      submitted.push((await client.submit({ query: WHOLE_TRIP })).id),
    ),
    resume_ms: await timed((index) =>
      client.decide(approvalIdOf(toResume[index] ?? "", 1), { action: "approve" }),
    ),
  };
  for (const id of [...submitted, ...toResume]) await client.delete(id);
  return costs;
}

/** Median costs with 1,000 runs parked and with many. The queues are paused while they are timed. */
export function parked({ runs = 100_000 }: BenchOptions) {
  const redisArgs = ["--auto-aof-rewrite-percentage", "0"];
  return withFleet(
    { redisArgs, env: { TRIPMATE_REQUESTS_PER_MINUTE: "1000000" } },
    async (fleet) => {
      const parkCopies = await openCopier(fleet);
      const operator = await fleet.clientFor({ role: "operator" });
      for (const name of ["supervisor", "final-agent"]) {
        await operator.call("pauseQueue", { params: { name } });
      }
      const measureNow = async () => measureCosts(fleet, await parkCopies(SAMPLES));

      await parkCopies(FEW);
      // Once to warm the processes up, so that the first figures are not the worse for it.
      await measureNow();
      const few = await measureNow();
      const bytesBefore = await readInfo(fleet, "used_memory");
      await parkCopies(runs - FEW);
      const many = await measureNow();
      const bytes = (await readInfo(fleet, "used_memory")) - bytesBefore;
      return { [FEW]: few, [runs]: many, kb_per_parked_trip: round(bytes / (runs - FEW) / 1000) };
    },
  );
}
