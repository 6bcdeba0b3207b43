import { setTimeout as sleep } from "node:timers/promises";
import type { TestPostgres } from "@tripmate/testing/postgres";
import type { TestCluster } from "@tripmate/testing/redis-cluster";
import type { FleetProcess } from "../harness/fleet-process.ts";
import type { Fleet } from "../harness/index.ts";
import { Dice } from "./dice.ts";
import { failOver } from "./failover.ts";
import type { Lost } from "./history.ts";
import type { Tally } from "./tally.ts";

const SIGNALS = ["SIGKILL", "SIGSTOP"] as const;
type Signal = (typeof SIGNALS)[number];

interface Victim {
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  kill(): Promise<unknown>;
  start(): Promise<void>;
}

interface Blow {
  name: string;
  /** Blows to the same target take turns. */
  target: object;
  /** Resolves once the target is back. `severity` is from 0 to 1. */
  inflict(severity: number): Promise<void>;
}

interface SaboteurOptions {
  seed: number;
  lockMs: number;
  /** The mean time between two blows. */
  gapMs: number;
  tally: Tally;
  cluster: TestCluster | undefined;
  database: TestPostgres | undefined;
}

const START_TRIES = 20;
const START_PAUSE_MS = 2000;
/** In locks. Some pauses outlast a lock, so that the sleeper wakes to find its jobs taken. */
const DOWN_TIME = { SIGKILL: [0.1, 0.5], SIGSTOP: [0.1, 1.6] } as const;
const DATABASE_DOWN_TIME = [1, 3] as const;
const REPLICA_LAG_MS = [300, 1500] as const;

const within = ([low, high]: readonly [number, number], share: number) =>
  low + share * (high - low);

function kindOf({ names: [name = ""] }: FleetProcess): string {
  if (name.startsWith("mcp-")) return "MCP server";
  return ["gateway", "approval", "notifier", "assistant"].includes(name) ? name : "worker";
}

/** A process gives up if Redis is struck while it starts. */
async function start(victim: Victim, tries = START_TRIES): Promise<void> {
  await victim.start().catch(async (error: unknown) => {
    if (tries === 1) throw error;
    await sleep(START_PAUSE_MS);
    return start(victim, tries - 1);
  });
}

async function takeDown(victim: Victim, signal: Signal, downMs: number): Promise<void> {
  if (signal === "SIGSTOP") {
    victim.signal("SIGSTOP");
    await sleep(downMs);
    victim.signal("SIGCONT");
  } else {
    await victim.kill();
    await sleep(downMs);
    await start(victim);
  }
}

/** Kills and freezes a fleet's processes and its stores, and brings each back as a supervisor would. */
export class Saboteur {
  /** Each blow is dealt once in this many. */
  readonly roundSize: number;
  readonly surprises: string[] = [];
  /** What each failover lost. */
  readonly losses: Lost[] = [];
  readonly #fleet: Fleet;
  readonly #options: SaboteurOptions;
  readonly #dice: Dice;
  readonly #masterDice: Dice;
  readonly #blows: Generator<Blow, never>;
  readonly #healing = new Map<Blow["target"], Promise<void>>();

  constructor(fleet: Fleet, options: SaboteurOptions) {
    this.#fleet = fleet;
    this.#options = options;
    this.#dice = new Dice(options.seed, "blows");
    this.#masterDice = new Dice(options.seed, "masters");
    const { cluster, database } = options;
    const deck = SIGNALS.flatMap((signal) => [
      this.#blowToRedis(signal),
      ...fleet.processes.map((target) => this.#blowToProcess(target, signal)),
      ...(database ? [this.#blowToDatabase(database, signal)] : []),
      ...(cluster ? [this.#failover(cluster, signal)] : []),
    ]);
    this.roundSize = deck.length;
    this.#blows = this.#dice.deal(deck);
  }

  /** Waits a moment, then deals the next blow. It heals in the background, so faults overlap. */
  async strike(): Promise<void> {
    const blow = this.#blows.next().value;
    const severity = this.#dice.between(0, 1);
    await sleep(this.#dice.between(0.25, 1.75) * this.#options.gapMs);
    await this.#healing.get(blow.target);
    this.#options.tally.add(blow.name);
    const healed = blow.inflict(severity).catch((error: unknown) => {
      this.surprises.push(`${blow.name} was not healed: ${String(error)}`);
    });
    this.#healing.set(blow.target, healed);
  }

  async heal(): Promise<void> {
    await Promise.all(this.#healing.values());
    for (const target of this.#fleet.processes) await this.#reviveIfCrashed(target);
  }

  #blowToProcess(target: FleetProcess, signal: Signal): Blow {
    const inflict = async (severity: number) => {
      await this.#reviveIfCrashed(target);
      await takeDown(target, signal, within(DOWN_TIME[signal], severity) * this.#options.lockMs);
    };
    return { name: `${signal} ${kindOf(target)}`, target, inflict };
  }

  /** On a cluster it strikes one master, which comes back as a master. */
  #blowToRedis(signal: Signal): Blow {
    const { cluster, lockMs } = this.#options;
    const target = this.#fleet.redis;
    const inflict = async (severity: number) => {
      const victim = cluster ? this.#masterDice.pick(await cluster.masters()) : target;
      await takeDown(victim, signal, within(DOWN_TIME[signal], severity) * lockMs);
      await cluster?.healthy();
    };
    return { name: `${signal} redis`, target, inflict };
  }

  #blowToDatabase(target: TestPostgres, signal: Signal): Blow {
    const inflict = (severity: number) =>
      takeDown(target, signal, within(DATABASE_DOWN_TIME, severity) * this.#options.lockMs);
    return { name: `${signal} database`, target, inflict };
  }

  #failover(cluster: TestCluster, signal: Signal): Blow {
    const inflict = async (severity: number) => {
      const master = this.#masterDice.pick(await cluster.masters());
      const lag = () => sleep(within(REPLICA_LAG_MS, severity));
      this.losses.push(await failOver(cluster, { master, signal, lag }));
      await cluster.healthy();
    };
    return { name: "failover", target: this.#fleet.redis, inflict };
  }

  async #reviveIfCrashed(target: FleetProcess): Promise<void> {
    if (target.pid !== undefined) return;
    this.surprises.push(`${target.names.join()} ended by itself`);
    await start(target);
  }
}
