import {
  callsIn,
  readAttachment,
  roundsOfTurn,
  runningTurn,
  type ThreadEngine,
} from "@tripmate/threads";
import type { Server, ToolDescription } from "@tripmate/tools";
import { z } from "zod";
import { sandboxFilesOf } from "./sandbox-files.ts";
import { describedTool, outputOf } from "./mcp.ts";
import { failed, type AssistantTool, type ToolContext, type ToolOutput } from "./tool.ts";

const SYNC_FILES = "sync_files";
const GENERATE_IMAGE = "generate_image";
const INTERPRETER = "tripmate/interpreter";

const Synced = z.object({ missing: z.array(z.string()) });
const Reported = z.object({ [INTERPRETER]: z.string() });

function hasGeneratedImage({ step, state }: ToolContext): boolean {
  const calls = callsIn(roundsOfTurn(state.rounds, runningTurn(step.run.meta)));
  return calls.some(({ name, result }) => name === GENERATE_IMAGE && result?.failed === false);
}

/** The workbench's tools, each call tied to its thread's interpreter and attachments. */
export function workbenchTools(
  { server, engine, timeoutMs }: { server: Server; engine: ThreadEngine; timeoutMs: number },
  listed: ToolDescription[],
): AssistantTool[] {
  function send(name: string, args: Record<string, unknown>, { step, state }: ToolContext) {
    const meta = {
      "tripmate/session": step.run.id,
      ...(state.interpreter && { [INTERPRETER]: state.interpreter }),
    };
    return server.callTool(name, args, { signal: step.signal, timeoutMs, meta });
  }

  /** Sends only the files that the sandbox lacks, one at a time. */
  async function syncFiles(context: ToolContext): Promise<void> {
    const { id, meta } = context.step.run;
    const files = sandboxFilesOf(meta.attachments);
    // A sandbox that has been used may still hold a file that was removed since.
    if (files.length === 0 && !context.state.interpreter) return;
    const listed = files.map(({ name, sha256 }) => ({ name, sha256 }));
    const { structuredContent } = await send(SYNC_FILES, { files: listed }, context);
    const missing = Synced.safeParse(structuredContent).data?.missing ?? [];
    for (const { name, sha256, attachment, start, end } of files) {
      if (!missing.includes(name)) continue;
      const content = (await readAttachment(engine, id, attachment))?.slice(start, end);
      if (content !== undefined) {
        await send(SYNC_FILES, { files: [{ name, sha256, content }] }, context);
      }
    }
  }

  async function call(
    name: string,
    args: Record<string, unknown>,
    context: ToolContext,
  ): Promise<ToolOutput> {
    if (name === GENERATE_IMAGE && hasGeneratedImage(context)) {
      return failed("Only one image may be generated per answer.");
    }
    if (name !== GENERATE_IMAGE) await syncFiles(context);
    const result = await send(name, args, context);
    const interpreter = Reported.safeParse(result._meta).data?.[INTERPRETER];
    return { ...outputOf(result), ...(interpreter && { interpreter }) };
  }

  return listed
    .filter(({ name }) => name !== SYNC_FILES)
    .map((tool) => describedTool(tool, (args, context) => call(tool.name, args, context)));
}
