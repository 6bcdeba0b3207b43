import { createQueueAdmin, type QueueAdmin } from "@tripmate/gateway/queue-admin";
import { createLogger, createRedactor, type Env, type Store } from "@tripmate/platform";
import { checkArchive } from "../doctor/archive.ts";
import { failure, unlessMisconfigured, type Finding } from "../doctor/finding.ts";
import { checkMail } from "../doctor/mail.ts";
import { checkMcpServers } from "../doctor/mcp-servers.ts";
import { checkModels, MODEL_USERS } from "../doctor/models.ts";
import { checkQueues } from "../doctor/queues.ts";
import { checkRedis } from "../doctor/redis.ts";
import { checkSettings } from "../doctor/settings.ts";
import { checkSignIn } from "../doctor/sign-in.ts";
import type { EnvFileProblem } from "../env-file.ts";
import { EXIT } from "../exit.ts";
import { enginesIn } from "../fleet/operate.ts";
import { withQueues } from "../fleet/queues.ts";
import { isRemote } from "../fleet/reach.ts";
import { printJson, printRows } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import type { JsonOption } from "./options.ts";

const REMOTE_FIX =
  "Set TRIPMATE_URL to a running gateway, and TRIPMATE_API_KEY to an operator's key.";

async function examine(env: Env, envFileProblems: EnvFileProblem[]): Promise<Finding[]> {
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const modelUsers = [...MODEL_USERS];
  async function checkFleet(admin: QueueAdmin) {
    const queues = await admin.list();
    modelUsers.push(...queues.flatMap(({ outside_agent }) => outside_agent ?? []));
    return checkQueues(queues);
  }
  // Reading queues uses none of the engine's settings, so a bad one must not stop it.
  const checkStoredFleet = async (store: Store) =>
    isRemote(env) ? [] : checkFleet(createQueueAdmin(enginesIn(store, {}, log)));

  // Redis goes first and alone: its short timeouts would lapse while other checks load their code.
  const redis = await checkRedis(env, log, checkStoredFleet);
  const archive = await unlessMisconfigured("archive", () => checkArchive(env, log));
  const remote = isRemote(env)
    ? await withQueues(env, checkFleet).catch((error: unknown) =>
        failure("queues", error, REMOTE_FIX),
      )
    : [];
  const settings = checkSettings(env, envFileProblems, modelUsers);
  const others = await Promise.all([
    unlessMisconfigured("mail", () => checkMail(env)),
    unlessMisconfigured("sign-in", () => checkSignIn(env)),
    unlessMisconfigured("model", () => checkModels(env, modelUsers)),
    unlessMisconfigured("mcp", () => checkMcpServers(env, log)),
  ]);
  return [settings, redis, archive, remote, ...others].flat();
}

export async function doctor(
  { json }: JsonOption,
  env: Env,
  envFileProblems: EnvFileProblem[],
): Promise<number> {
  if (process.stderr.isTTY) say("Checking…");
  const redact = createRedactor(env);
  const checks = (await examine(env, envFileProblems)).map((finding) => ({
    ...finding,
    detail: redact(finding.detail),
    fix: "fix" in finding ? redact(finding.fix) : null,
  }));
  const ok = checks.every(({ status }) => status !== "failed");

  const rows = checks.flatMap(({ status, name, detail, fix }) => [
    [status, name, detail],
    ...(fix ? [["", "", `Fix: ${fix}`]] : []),
  ]);
  if (json) printJson({ ok, checks });
  else printRows(rows);
  return ok ? EXIT.ok : EXIT.failed;
}
