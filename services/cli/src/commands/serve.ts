import { setFlagsFromString } from "node:v8";
import { createLogger, type Env } from "@tripmate/platform";
import { startProcess } from "@tripmate/platform/process";
import { stopRequested } from "@tripmate/platform/signals";
import { EXIT } from "../exit.ts";
import { mcpServerScript } from "../installation.ts";
import { loadServices, SERVICE_NAMES } from "../registry.ts";

export async function serve(names: readonly string[], env: Env): Promise<void> {
  const log = createLogger(env).child({ service: names.join(",") });
  process.once("uncaughtException", (err) => {
    log.error({ err }, "crashed");
    process.exit(EXIT.failed);
  });
  // V8 takes loading code for a busy program, and would keep 20 MB more for young objects.
  setFlagsFromString("--semi-space-growth-factor=1");
  const services = await loadServices(names.includes("all") ? SERVICE_NAMES : names);
  const running = await startProcess(services, { env, log, mcpServerScript });
  setFlagsFromString("--semi-space-growth-factor=2");

  const stopping = stopRequested();
  // Whoever started this process waits for this line, so no log level hides it.
  log.child({}, { level: "info" }).info({ urls: running.urls, ops_port: running.opsPort }, "ready");

  log.info({ signal: await stopping }, "draining");
  await running.stop();
  log.info("stopped");
}
