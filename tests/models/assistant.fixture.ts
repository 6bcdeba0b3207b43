import { modelNode } from "@tripmate/assistant/model-node";
import type { StepContext } from "@tripmate/engine/worker";
import type { ModelProvider, ToolOffer } from "@tripmate/models";
import { ThreadState, type ThreadMeta } from "@tripmate/threads";

const tool = (name: string, parameters: ToolOffer["parameters"]): ToolOffer => ({
  name,
  description: `The ${name} tool.`,
  parameters,
});

/** With the keywords that MCP's SDKs add to every schema. */
export const TOOLS = [
  tool("weather", {
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "object",
    properties: { city: { type: "string" } },
    additionalProperties: false,
  }),
  tool("read_document", { type: "object", properties: { name: { type: "string" } } }),
];
export const BARE_ARRAY = tool("tag_all", { type: "object", properties: { a: { type: "array" } } });
export const ROOT_UNION = tool("either", { oneOf: [{ type: "object" }, { type: "string" }] });

interface Options {
  tools?: ToolOffer[];
  maxRounds?: number;
  attachments?: { name: string }[];
}

/** The assistant's own model step, with its state stored and read back between rounds. */
export function openChat(provider: ModelProvider, options: Options = {}) {
  const { tools = TOOLS, maxRounds = 8, attachments = [] } = options;
  const node = modelNode({
    provider,
    maxRounds,
    baseUrl: "",
    listTools: () => Promise.resolve(tools),
  });
  const turns: { content: string; status: string; maxTokens: number }[] = [];
  const warnings: unknown[] = [];
  const events: unknown[] = [];
  let state: ThreadState = { rounds: [], interpreter: null };

  const step = {
    run: { steps: [], meta: { turns, attachments } },
    log: { info: () => undefined, warn: (fields: unknown) => warnings.push(fields) },
    signal: new AbortController().signal,
    recordUsage: () => undefined,
    report: (_: string, data: unknown) => Promise.resolve(events.push(data)),
  } as unknown as StepContext<ThreadMeta>;

  /** Gives the text of the last round. Each call's result is "result of ARGUMENTS". */
  async function say(content: string, { cancelAfter = Infinity } = {}): Promise<string> {
    for (const turn of turns) turn.status = "completed";
    turns.push({ content, status: "running", maxTokens: 1_000_000 });
    for (let count = 1; ; count++) {
      state = ThreadState.parse(
        JSON.parse(JSON.stringify({ ...state, ...(await node(state, step)) })),
      );
      const { text = "", calls = [] } = state.rounds.at(-1) ?? {};
      if (calls.length === 0 || count === cancelAfter) return text;
      for (const call of calls) {
        call.result ??= { text: `result of ${call.arguments}`, failed: false, artifacts: [] };
      }
    }
  }

  return { say, warnings, events, rounds: () => state.rounds };
}
