import { setFlagsFromString } from "node:v8";
import { createLogger, type Env } from "@tripmate/platform";
import { startProcess } from "@tripmate/platform/process";
import { stopRequested } from "@tripmate/platform/signals";
import { loadAgentFiles, servicesOf } from "../agent-files.ts";
import { EXIT } from "../exit.ts";
import { dataDirOf, joinRunningFleet } from "../fleet/data-dir.ts";
import { mcpServerScript } from "../installation.ts";
import { isFileName, loadServices, SERVICE_NAMES } from "../registry.ts";

/** Each of `wanted` is a service's name, "all", or an agent's file. */
export async function serve(wanted: readonly string[], settings: Env): Promise<void> {
  // V8 takes loading code for a busy program, and would keep 20 MB more for young objects.
  // `startProcess` takes this option over once the services are ready.
  setFlagsFromString("--semi-space-growth-factor=1");
  const names = wanted.filter((name) => !isFileName(name));
  const agents = servicesOf(await loadAgentFiles(wanted.filter(isFileName)));
  const log = createLogger(settings).child({ service: [...names, ...Object.keys(agents)].join() });
  process.once("uncaughtException", (err) => {
    log.error({ err }, "crashed");
    process.exit(EXIT.failed);
  });
  const builtIn = await loadServices(names.includes("all") ? SERVICE_NAMES : names);

  const joined = settings["REDIS_URL"]?.trim() ? null : await joinRunningFleet(dataDirOf(settings));
  const own = Object.entries(settings).filter(([, value]) => value?.trim());
  const env = joined ? { ...joined.settings, ...Object.fromEntries(own) } : settings;
  const running = await startProcess({ ...builtIn, ...agents }, { env, log, mcpServerScript });

  const stopping = stopRequested().then((signal) => ({ signal }));
  const left = joined?.stopped.then(() => ({ reason: "the fleet that it joined is stopping" }));
  // Whoever started this process waits for this line, so no log level hides it.
  log.child({}, { level: "info" }).info({ urls: running.urls, ops_port: running.opsPort }, "ready");

  log.info(await Promise.race(left ? [stopping, left] : [stopping]), "draining");
  await running.stop();
  log.info("stopped");
}
