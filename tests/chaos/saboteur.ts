import { setTimeout as sleep } from "node:timers/promises";
import type { FleetProcess } from "../harness/fleet-process.ts";
import type { Fleet } from "../harness/index.ts";
import { Dice } from "./dice.ts";
import type { Tally } from "./tally.ts";

interface Blow {
  signal: "SIGKILL" | "SIGSTOP";
  target: FleetProcess | "redis";
}

const START_TRIES = 5;

function kindOf(target: Blow["target"]): string {
  if (target === "redis") return target;
  const [name = ""] = target.names;
  if (name.startsWith("mcp-")) return "MCP server";
  return ["gateway", "approval", "notifier"].includes(name) ? name : "worker";
}

/** Kills and freezes a fleet's processes and its Redis, and brings each back as a supervisor would. */
export class Saboteur {
  /** Each process gets both signals once in this many blows. */
  readonly roundSize: number;
  readonly surprises: string[] = [];
  readonly #fleet: Fleet;
  readonly #tally: Tally;
  readonly #lockMs: number;
  readonly #dice: Dice;
  readonly #blows: Generator<Blow, never>;
  readonly #healing = new Map<Blow["target"], Promise<void>>();

  constructor(fleet: Fleet, options: { seed: number; lockMs: number; tally: Tally }) {
    const deck = ["redis" as const, ...fleet.processes].flatMap((target): Blow[] => [
      { signal: "SIGKILL", target },
      { signal: "SIGSTOP", target },
    ]);
    this.roundSize = deck.length;
    this.#fleet = fleet;
    this.#tally = options.tally;
    this.#lockMs = options.lockMs;
    this.#dice = new Dice(options.seed, "blows");
    this.#blows = this.#dice.deal(deck);
  }

  /** Waits a moment, then deals the next blow. It heals in the background, so faults overlap. */
  async strike(): Promise<void> {
    const blow = this.#blows.next().value;
    // Some pauses outlast a lock, so that the sleeper wakes to find its jobs taken.
    const downMs = this.#dice.between(0.1, blow.signal === "SIGSTOP" ? 1.6 : 0.5) * this.#lockMs;
    await sleep(this.#dice.between(0.1, 0.7) * this.#lockMs);
    await this.#healing.get(blow.target);
    this.#tally.add(`${blow.signal} ${kindOf(blow.target)}`);
    const healed = this.#inflict(blow, downMs).catch((error: unknown) => {
      this.surprises.push(`${kindOf(blow.target)} did not come back: ${String(error)}`);
    });
    this.#healing.set(blow.target, healed);
  }

  async heal(): Promise<void> {
    await Promise.all(this.#healing.values());
    for (const target of this.#fleet.processes) await this.#reviveIfCrashed(target);
  }

  async #inflict({ signal, target }: Blow, downMs: number): Promise<void> {
    if (target !== "redis") await this.#reviveIfCrashed(target);
    const victim = target === "redis" ? this.#fleet.redis : target;
    if (signal === "SIGSTOP") {
      victim.signal("SIGSTOP");
      await sleep(downMs);
      victim.signal("SIGCONT");
    } else {
      await victim.kill();
      await sleep(downMs);
      await this.#start(victim);
    }
  }

  async #reviveIfCrashed(target: FleetProcess): Promise<void> {
    if (target.pid !== undefined) return;
    this.surprises.push(`${target.names.join()} ended by itself`);
    await this.#start(target);
  }

  /** A process gives up if Redis is struck while it starts. */
  async #start(victim: Pick<FleetProcess, "start">, tries = START_TRIES): Promise<void> {
    await victim.start().catch((error: unknown) => {
      if (tries === 1) throw error;
      return this.#start(victim, tries - 1);
    });
  }
}
