import { createLogger, type Env } from "@tripmate/platform";
import { stopRequested } from "@tripmate/platform/signals";
import { openStore } from "@tripmate/platform/store";
import { chooseAddresses } from "../fleet/addresses.ts";
import { advertiseFleet, dataDirOf } from "../fleet/data-dir.ts";
import { localKey } from "../fleet/local-key.ts";
import { planProcesses } from "../fleet/processes.ts";
import { provideRedis } from "../fleet/redis.ts";
import { parseScale } from "../fleet/scale.ts";
import { superviseProcesses } from "../fleet/supervise.ts";
import { showLogLine } from "../terminal/log-line.ts";
import { say } from "../terminal/text.ts";

export interface UpOptions {
  readonly scale?: readonly string[];
}

function welcome(url: string, key: string): string {
  return `
TripMate is ready at ${url}. Press Ctrl-C to stop it.

Open the console, signed in:

  ${url}/#key=${key}

Or plan a trip with \`tripmate plan\` in another terminal, or over HTTP:

  curl ${url}/v1/runs \\
    -H 'Authorization: Bearer ${key}' \\
    -H 'Content-Type: application/json' \\
    -d '{"query": "Plan a 7-day Japan trip from Delhi under 2 lakhs"}'
`;
}

async function keyFor(env: Env): Promise<string> {
  const store = await openStore(env, createLogger(env));
  return localKey(store, dataDirOf(env)).finally(() => store.close());
}

export async function up(options: UpOptions, settings: Env): Promise<void> {
  const copies = parseScale(options.scale ?? []);
  const addresses = await chooseAddresses(settings);
  const redis = await provideRedis(settings);
  const env = { ...settings, ...addresses.env, REDIS_URL: redis.url };
  const processes = superviseProcesses(showLogLine);
  const stopping = stopRequested();

  async function start(): Promise<string> {
    const key = await keyFor(env);
    say("Starting the fleet…");
    for (const stage of await planProcesses(copies, env)) await processes.start(stage);
    return key;
  }

  try {
    const key = await Promise.race([start(), stopping.then(() => undefined)]);
    if (key === undefined) return;
    const withdraw = await advertiseFleet(dataDirOf(env), { url: addresses.gatewayUrl, key });
    if (!process.stderr.isTTY) {
      showLogLine({
        level: "info",
        service: "up",
        urls: { gateway: addresses.gatewayUrl },
        msg: "ready",
      });
    }
    console.log(welcome(addresses.gatewayUrl, key));
    await stopping;
    say("Stopping: the steps in hand will finish first.");
    await withdraw();
  } finally {
    await processes.stop();
    await redis.close();
  }
}
