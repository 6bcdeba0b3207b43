import { ArchiveSettings } from "@tripmate/archive";
import { AssistantSettings } from "@tripmate/assistant/settings";
import { readPolicy } from "@tripmate/engine";
import { AuthSettings } from "@tripmate/http/auth";
import { LimitSettings } from "@tripmate/http/limits";
import { imageTool } from "@tripmate/mcp-workbench/generate-image";
import { readWorkbenchSettings } from "@tripmate/mcp-workbench/settings";
import { readModelSettings } from "@tripmate/models/settings";
import { readNotifierSettings } from "@tripmate/notifier/settings";
import {
  createLogger,
  readPublicUrl,
  readSettings,
  SettingError,
  type Env,
} from "@tripmate/platform";
import { ProcessSettings } from "@tripmate/platform/process";
import { StoreSettings } from "@tripmate/platform/store";
import { TelemetrySettings } from "@tripmate/platform/telemetry";
import { ForwardSettings } from "@tripmate/gateway/forward";
import { readSignInSettings } from "@tripmate/gateway/sign-in/settings";
import { readServerConfig } from "@tripmate/tools/server-config";
import { ToolSettings } from "@tripmate/tools/toolbox";
import { DecisionSettings } from "@tripmate/workflow";
import { LinkSettings } from "@tripmate/workflow/link-secrets";
import type { EnvFileProblem } from "../env-file.ts";
import { dataDirOf } from "../fleet/data-dir.ts";
import { RemoteSettings } from "../fleet/reach.ts";
import { failure, type Finding } from "./finding.ts";
import { MODEL_USERS } from "./models.ts";

const SCHEMAS = [
  StoreSettings.partial({ REDIS_URL: true }),
  ArchiveSettings,
  ProcessSettings,
  TelemetrySettings,
  AuthSettings,
  LimitSettings,
  LinkSettings,
  DecisionSettings,
  ForwardSettings,
  ToolSettings,
  AssistantSettings,
  RemoteSettings,
];

/** Each part's own way of reading its settings, so that the verdict is the one it would give. */
const READERS: ((env: Env) => unknown)[] = [
  ...SCHEMAS.map((schema) => (env: Env) => readSettings(schema, env)),
  (env) => readServerConfig({ env, mcpServerScript: (name) => name }),
  createLogger,
  dataDirOf,
  imageTool,
  readNotifierSettings,
  readPolicy,
  readPublicUrl,
  readSignInSettings,
  readWorkbenchSettings,
];

function problemsIn(env: Env, agents: readonly string[]): string[] {
  const models = agents.map((agent) => () => readModelSettings(env, agent));
  const problems = [...READERS, ...models].flatMap((read) => {
    try {
      read(env);
      return [];
    } catch (error) {
      if (error instanceof SettingError) return error.message;
      throw error;
    }
  });
  return [...new Set(problems)];
}

/** Finds the TRIPMATE_ variables that no reader asks for by name. */
function unreadIn(env: Env, agents: readonly string[]): string[] {
  const ours = Object.keys(env).filter((name) => name.startsWith("TRIPMATE_"));
  const unread = new Set(ours);
  const watched = new Proxy(env, {
    // A reader that goes through every variable, as the redactor does, knows none of them.
    ownKeys: () => [],
    get(_, name: string) {
      unread.delete(name);
      return env[name];
    },
  });
  problemsIn(watched, agents);
  return [...unread];
}

/** `agents` are those that may have a model of their own. */
export function checkSettings(
  env: Env,
  envFileProblems: EnvFileProblem[] = [],
  agents = MODEL_USERS,
): Finding[] {
  const name = "settings";
  const fix = "Correct it in the environment or in .env. docs/settings.md lists every setting.";
  const inFile = envFileProblems.map(({ about, detail, isFatal }): Finding => ({
    name,
    status: isFatal ? "failed" : "warning",
    detail: `${about}: ${detail}`,
    fix: "Correct .env. docs/settings.md says how it is read.",
  }));
  const problems = problemsIn(env, agents).map((problem) => failure(name, problem, fix));
  if (problems.length > 0) return [...inFile, ...problems];

  const unread = unreadIn(env, agents);
  if (unread.length > 0) {
    const detail = `TripMate has no setting named ${unread.join(" or ")}`;
    return [...inFile, { name, status: "warning", detail, fix }];
  }
  return inFile.length > 0 ? inFile : [{ name, status: "ok", detail: "all are valid" }];
}
