import { isDeepStrictEqual } from "node:util";
import { TOOLS, type ToolName } from "@tripmate/contracts";
import { jsonIn } from "@tripmate/platform";
import {
  ToolFailure,
  type RawResult,
  type Server,
  type Toolbox,
  type ToolDescription,
} from "@tripmate/tools";
import { z } from "zod";
import {
  defineTool,
  failed,
  type AssistantTool,
  type ToolContext,
  type ToolOutput,
} from "./tool.ts";

const LONGEST_DESCRIPTION = 1000;

type Block = RawResult["content"][number];

function textOf(block: Block): string[] {
  if (block.type === "text") return [block.text];
  if (block.type === "resource_link") return [`${block.name}: ${block.uri}`];
  if (block.type === "resource" && "text" in block.resource) return [block.resource.text];
  return block.type === "image" ? [] : [`[${block.type} content, which cannot be shown]`];
}

/** Python's SDK wraps a tool's plain value, or its list of them, in this. */
const Wrapped = z.strictObject({ result: z.unknown() });

function repeats(texts: string[], structured: unknown): boolean {
  const values = texts.map((text) => jsonIn(text) ?? text);
  const said = [...texts, ...values, texts, values];
  const meant = [structured, Wrapped.safeParse(structured).data?.result];
  return said.some((one) => meant.some((other) => isDeepStrictEqual(one, other)));
}

/** The text may be only a summary, with the data in `structuredContent`. */
export function outputOf({ content, structuredContent, isError }: RawResult): ToolOutput {
  const texts = content.flatMap(textOf);
  const addsData = structuredContent !== undefined && !repeats(texts, structuredContent);
  return {
    text: (addsData ? [...texts, JSON.stringify(structuredContent)] : texts).join("\n"),
    failed: isError === true,
    images: content.flatMap((block) =>
      block.type === "image" ? [{ mediaType: block.mimeType, base64: block.data }] : [],
    ),
  };
}

/** Any server's tool, as the server describes it. The server checks the arguments. */
export function describedTool(
  { name, description, inputSchema }: ToolDescription,
  call: (args: Record<string, unknown>, context: ToolContext) => Promise<ToolOutput>,
): AssistantTool {
  return {
    name,
    description: description.slice(0, LONGEST_DESCRIPTION),
    parameters: inputSchema,
    run: (args, context) =>
      call(args, context).catch((error: unknown) => {
        if (error instanceof ToolFailure) return failed(`The tool failed: ${error.message}`);
        throw error;
      }),
  };
}

export function serverTools(
  server: Server,
  listed: ToolDescription[],
  timeoutMs: number,
): AssistantTool[] {
  return listed.map((tool) =>
    describedTool(tool, async (args, { step: { signal } }) =>
      outputOf(await server.callTool(tool.name, args, { signal, timeoutMs })),
    ),
  );
}

const isToolName = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);

/** The tools that the planner has contracts for, so they share its decoding and its cache. */
export function contractTools(
  toolbox: Toolbox,
  serverName: string,
  listed: ToolDescription[],
): AssistantTool[] {
  return listed
    .map(({ name }) => name.replaceAll("-", "_"))
    .filter(isToolName)
    .filter((name) => TOOLS[name].server === serverName)
    .map((name) =>
      defineTool({
        name,
        description: TOOLS[name].description,
        input: TOOLS[name].input,
        async run(args, { step }) {
          const result = await toolbox.bind([name], step).call(name, args);
          return result.ok ? { text: JSON.stringify(result.value) } : failed(result.cause);
        },
      }),
    );
}
