import { createLogger, type Env } from "@tripmate/platform";
import { stopRequested } from "@tripmate/platform/signals";
import { openStore } from "@tripmate/platform/store";
import { loadAgentFiles } from "../agent-files.ts";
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
  readonly agent?: readonly string[];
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
  const agents = await loadAgentFiles(options.agent ?? []);
  const outsideQueues = agents.flat().map(({ queue }) => queue);
  const copies = parseScale(options.scale ?? [], outsideQueues);
  const addresses = await chooseAddresses(settings);
  const redis = await provideRedis(settings);
  const env = { ...settings, ...addresses.env, REDIS_URL: redis.url };
  const processes = superviseProcesses(showLogLine);
  const stopping = stopRequested();

  async function start() {
    const key = await keyFor(env);
    say("Starting the fleet…");
    const { stages, mcpUrls } = await planProcesses(copies, env, agents);
    for (const stage of stages) await processes.start(stage);
    return { access: { url: addresses.gatewayUrl, key }, mcpUrls };
  }

  try {
    const started = await Promise.race([start(), stopping.then(() => undefined)]);
    if (!started) return;
    const { access, mcpUrls } = started;
    const withdraw = await advertiseFleet(dataDirOf(env), access, { ...env, ...mcpUrls });
    if (!process.stderr.isTTY) {
      showLogLine({
        level: "info",
        service: "up",
        urls: { gateway: addresses.gatewayUrl },
        msg: "ready",
      });
    }
    console.log(welcome(access.url, access.key));
    await stopping;
    say("Stopping: the steps in hand will finish first.");
    await withdraw();
  } finally {
    await processes.stop();
    if (agents.length > 0) {
      const { unregisterStopped } = await import("../fleet/agents.ts");
      await unregisterStopped(agents.flat(), env);
    }
    await redis.close();
  }
}
