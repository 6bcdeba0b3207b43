import { serveTools, type Tools } from "@tripmate/mcp-host";
import type { Env, Logger } from "@tripmate/platform";
import { LARGEST_FILE } from "./attachments.ts";
import { trySandbox } from "./availability.ts";
import { imageTool } from "./generate-image.ts";
import { pythonTools } from "./python-tools.ts";
import { makeScratchFolder } from "./scratch.ts";
import { Sessions } from "./sessions.ts";
import { MB } from "./settings.ts";

/** JSON spells a control character with six bytes. */
const LARGEST_REQUEST = 6 * LARGEST_FILE + MB;

async function pythonToolsIfAny(env: Env, log: Logger): Promise<Tools> {
  const sandbox = await trySandbox(env);
  if ("off" in sandbox) {
    log.warn(`The Python tools are not offered. ${sandbox.off}`);
    return {};
  }
  return pythonTools(new Sessions(sandbox, await makeScratchFolder()), sandbox.limits);
}

async function toolsThatWork(env: Env, log: Logger): Promise<Tools> {
  const image = imageTool(env);
  const python = await pythonToolsIfAny(env, log);
  if ("off" in image) {
    log.info(`generate_image is not offered. ${image.off}`);
    return python;
  }
  return { ...python, generate_image: image };
}

await serveTools({ name: "workbench", tools: toolsThatWork, maxRequestBytes: LARGEST_REQUEST });
