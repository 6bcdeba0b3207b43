import { defineScript } from "@tripmate/platform";
import { z } from "zod";
import type { Engine } from "./engine.ts";

const SAMPLE_SIZE = 100;
const Ids = z.array(z.string());

// As a script, it is sent to its key's master. A missing key or a denied command counts as zero.
const sizeOf = defineScript(`
  return tonumber(redis.pcall("MEMORY", "USAGE", KEYS[1], "SAMPLES", 0)) or 0
`);

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/**
 * The bytes of Redis that the runs in an index take, with their events and `otherKeysOf` each.
 * It is an estimate from about a hundred of them, drawn at random.
 */
export async function readFootprint<State, Meta>(
  { store: { redis }, runs: { keys } }: Engine<State, Meta>,
  index: string,
  otherKeysOf: (id: string) => string[] = () => [],
): Promise<number> {
  const parts = keys.index(index).parts();

  async function estimate(part: string): Promise<number> {
    const [count, drawn] = await Promise.all([
      redis.zcard(part),
      redis.zrandmember(part, Math.ceil(SAMPLE_SIZE / parts.length)),
    ]);
    const sample = Ids.parse(drawn);
    if (sample.length === 0) return 0;
    const sampledKeys = sample.flatMap((id) => [keys.run(id), keys.events(id), ...otherKeysOf(id)]);
    const sizes = await Promise.all(sampledKeys.map((key) => sizeOf(redis, [key], [])));
    return (sum(sizes.map(Number)) * count) / sample.length;
  }

  return sum(await Promise.all(parts.map(estimate)));
}
