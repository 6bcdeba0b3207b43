import { readFileSync } from "node:fs";

const MS_PER_TICK = 10;

/** From the command line. Each benchmark has defaults of its own. */
export interface BenchOptions {
  runs?: number | undefined;
  stepMs?: number | undefined;
  /** The folder of another checkout, already built, to measure beside this one. */
  against?: string | undefined;
}

export const round = (value: number) => Number(value.toPrecision(3));

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Does `work` so many times, `atOnce` at a time, and gives the results in order of starting. */
export async function inParallel<Result>(
  times: number,
  atOnce: number,
  work: (index: number) => Promise<Result>,
) {
  const results: Result[] = [];
  let started = 0;
  async function lane(): Promise<void> {
    for (let index = started++; index < times; index = started++) {
      results[index] = await work(index);
    }
  }
  await Promise.all(Array.from({ length: atOnce }, lane));
  return results;
}

const procFile = (pid: number, name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");

/** User and system time of a process and all of its descendants, living or not. Linux only. */
export function cpuMsOf(pid: number): number {
  try {
    const ticks = procFile(pid, "stat").split(") ")[1]?.split(" ").slice(11, 15) ?? [];
    const children = procFile(pid, `task/${pid}/children`).split(" ").filter(Boolean);
    const parts = [
      ...ticks.map((count) => Number(count) * MS_PER_TICK),
      ...children.map(Number).map(cpuMsOf),
    ];
    return parts.reduce((sum, part) => sum + part, 0);
  } catch {
    // It ended while being read, and its parent now has its time.
    return 0;
  }
}

const statusMb = (pid: number, field: RegExp) =>
  (Number(field.exec(procFile(pid, "status"))?.[1]) * 1024) / 1e6;

export const residentMbOf = (pid: number) => statusMb(pid, /VmRSS:\s+(\d+)/);

/** The most that it has ever held, as the kernel recorded it. */
export const peakMbOf = (pid: number) => statusMb(pid, /VmHWM:\s+(\d+)/);
