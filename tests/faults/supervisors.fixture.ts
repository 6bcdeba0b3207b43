import { EventEmitter, once } from "node:events";
import type { Env } from "@tripmate/platform";
import { startModel, type ModelHandler, type ModelReply } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

interface HeldCall {
  answer(reply?: ModelReply): void;
}

async function startRig(settings: Env) {
  const guards = new Map<unknown, ModelHandler>();
  const model = await startModel({
    handler(request) {
      const held = request.question === "guard" ? guards.get(request.data["text"]) : undefined;
      return (held ?? tripModel)(request);
    },
  });
  const fleet = await startFleet({
    replicas: { supervisor: 2 },
    env: model.env,
    // With one attempt, a run that gets through has lost none.
    serviceEnv: { supervisor: { TRIPMATE_STEP_ATTEMPTS: "1", ...settings } },
  });

  return {
    model,
    fleet,
    first: fleet.service("supervisor", 0),
    second: fleet.service("supervisor", 1),

    /** Submits a run whose first model call, the guard's, waits at each attempt to be answered. */
    async submitHeld() {
      const query = TRIP + "!".repeat(guards.size + 1);
      const calls: HeldCall[] = [];
      const arrivals = new EventEmitter();
      guards.set(query, (request) => {
        return new Promise((resolve) => {
          calls.push({ answer: (reply = tripModel(request)) => resolve(reply) });
          arrivals.emit("call");
        });
      });
      async function call(number: number) {
        while (calls.length < number) await once(arrivals, "call");
        return calls[number - 1];
      }
      /** Answers this attempt and any later one, which a worker short of CPU can cause. */
      function release() {
        guards.set(query, tripModel);
        calls.at(-1)?.answer();
      }
      return { id: (await fleet.client.submit({ query })).id, calls, call, release };
    },

    async expectParked(id: string, attempts: number): Promise<void> {
      const run = await fleet.client.wait(id);
      expect(run).toMatchObject({ status: "awaiting_approval", error: null });
      expect(run.steps[0]).toMatchObject({ name: "supervisor_agent", attempts });
    },
  };
}

/** A fleet for one test file. Each test begins with only `first` running, so it has every job. */
export function useTwoSupervisors(settings: Env) {
  const rig = {} as Awaited<ReturnType<typeof startRig>>;
  beforeAll(async () => void Object.assign(rig, await startRig(settings)));
  beforeEach(async () => {
    await Promise.all([rig.first.start(), rig.second.kill()]);
  });
  afterAll(async () => {
    await rig.fleet.close();
    await rig.model.close();
  });
  return rig;
}
