import { TOOLS, type ToolName } from "@tripmate/contracts";
import { createAtlasHandlers } from "@tripmate/mcp-atlas";
import { createGuideHandlers } from "@tripmate/mcp-guide";
import type { Tools } from "@tripmate/tools";
import { gapOf } from "@tripmate/tools/gaps";

type Handler = (input: unknown, signal: AbortSignal) => unknown;

/** The atlas and the guide in this process, offline, for scoring what needs no fleet. */
export function openBuiltInTools(): Tools<ToolName> {
  const env = { TRIPMATE_OFFLINE: "1" };
  const handlers = { ...createAtlasHandlers(env), ...createGuideHandlers(env) } as Partial<
    Record<ToolName, Handler>
  >;
  const { signal } = new AbortController();
  return {
    async call(name, input) {
      const handler = handlers[name];
      if (!handler) return { ok: false, gap: gapOf(name), cause: `${name} is not built in.` };
      const output = await handler(TOOLS[name].input.parse(input), signal);
      return { ok: true, value: output as never };
    },
  };
}
