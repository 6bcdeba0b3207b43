// Runs in a process of its own for each system, which holds both this driver and the workers.
// The parent names a phase in a message, and gets a reply when the phase is done.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { newId } from "@tripmate/platform/ids";
import { z } from "zod";
import { inParallel } from "../measure.ts";
import type { OpenSystem } from "./system.ts";

const STEPS = 7;
const IN_FLIGHT = 64;
const TEXT_BYTES = 1536;

const Phase = z.object({ runs: z.int(), finish: z.boolean() });
export type Phase = z.infer<typeof Phase>;

async function load(system: string): Promise<{ open: OpenSystem }> {
  if (system === "tripmate") return import("./tripmate.ts");
  if (system === "floor") return import("./floor.ts");
  return (await import(system)) as { open: OpenSystem };
}

const [name = "", url = "", stepMs = "0"] = process.argv.slice(2);

async function writeText(): Promise<string> {
  if (stepMs !== "0") await sleep(Number(stepMs));
  return randomBytes((TEXT_BYTES * 3) / 4).toString("base64");
}

const system = await (await load(name)).open({ url, steps: STEPS, writeText });

async function runOne(finish: boolean): Promise<void> {
  const id = newId("run");
  await system.park(id);
  if (finish && (await system.finish(id)) !== STEPS) throw new Error(`${id} lost a step`);
}

process.on("message", (message) => {
  const { runs, finish } = Phase.parse(message);
  void inParallel(runs, IN_FLIGHT, () => runOne(finish)).then(() => process.send?.("done"));
});
process.on("disconnect", () => process.exit());
process.send?.("ready");
