import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { sha256 } from "@tripmate/platform";
import { bundledServer } from "@tripmate/testing/own-mcp";

export const SERVER = [bundledServer("workbench")];

export interface Answer {
  text: string;
  pictures: Buffer[];
  isError: boolean;
  interpreter: unknown;
  structured: unknown;
}

export async function callTool(
  client: Client,
  name: string,
  args: Record<string, unknown>,
  { meta = {}, signal }: { meta?: Record<string, unknown>; signal?: AbortSignal | undefined } = {},
): Promise<Answer> {
  const result = CallToolResultSchema.parse(
    await client.callTool({ name, arguments: args, _meta: meta }, undefined, signal && { signal }),
  );
  return {
    text: result.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    pictures: result.content.flatMap((block) =>
      block.type === "image" ? [Buffer.from(block.data, "base64")] : [],
    ),
    isError: result.isError ?? false,
    interpreter: result._meta?.["tripmate/interpreter"],
    structured: result.structuredContent,
  };
}

/** Calls the workbench as the assistant does for one thread. */
export function threadOn(client: Client, session: string = crypto.randomUUID()) {
  const meta: Record<string, unknown> = { "tripmate/session": session };

  async function python(tool: string, code: string, signal?: AbortSignal): Promise<Answer> {
    const answer = await callTool(client, tool, { code }, { meta: { ...meta }, signal });
    meta["tripmate/interpreter"] = answer.interpreter ?? meta["tripmate/interpreter"];
    return answer;
  }

  function sync(contents: Record<string, string>, withContent: boolean): Promise<Answer> {
    const files = Object.entries(contents).map(([name, content]) => ({
      name,
      sha256: sha256(content),
      ...(withContent && { content }),
    }));
    return callTool(client, "sync_files", { files }, { meta });
  }

  return {
    run: (code: string, signal?: AbortSignal) => python("python_repl", code, signal),
    draw: (code: string) => python("data_visualization", code),
    list: (contents: Record<string, string>) => sync(contents, false),
    send: (contents: Record<string, string>) => sync(contents, true),
  };
}
