import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@tripmate/platform/failure";
import type { Env } from "@tripmate/platform/settings";
import { readInstallation } from "./installation.ts";
import { Interpreter } from "./interpreter.ts";
import type { SandboxSpec } from "./sandbox.ts";
import { readWorkbenchSettings } from "./settings.ts";

const SET_UP = "Run `tripmate workbench setup`";

/** Finds out by starting a sandbox. `off` says why there can be none, and how to fix that. */
export async function trySandbox(env: Env): Promise<SandboxSpec | { off: string }> {
  const { folder, limits } = readWorkbenchSettings(env);
  if (process.platform !== "linux") {
    return {
      off: "The sandbox needs Linux. Serve the workbench there and set TRIPMATE_MCP_WORKBENCH_URL.",
    };
  }
  const installation = readInstallation(folder);
  if (!installation) return { off: `${folder} has no current Python environment. ${SET_UP}.` };

  const spec = { installation, limits };
  const noAttachments = await mkdtemp(join(tmpdir(), "tripmate-trial-"));
  try {
    (await Interpreter.start(spec, noAttachments)).kill();
    return spec;
  } catch (error) {
    const fix = `${SET_UP}, and allow unprivileged user namespaces as docs/workbench.md describes.`;
    return { off: `The sandbox did not start (${messageOf(error)}). ${fix}` };
  } finally {
    await rm(noAttachments, { recursive: true });
  }
}
