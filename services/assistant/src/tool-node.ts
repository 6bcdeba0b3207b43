import type { NodeHandler } from "@tripmate/engine/worker";
import {
  nextCall,
  runningTurn,
  storeArtifact,
  viewArtifact,
  type Call,
  type ThreadEngine,
  type ThreadMeta,
  type ThreadState,
  type ToolResult,
} from "@tripmate/threads";
import { argumentsWithoutBase64, withoutBase64 } from "./base64.ts";
import { argumentsOf } from "./calls.ts";
import { clip } from "./clip.ts";
import { ifRoomFor } from "./thread-room.ts";
import { failed, type AssistantTool, type ToolContext, type ToolOutput } from "./tools/tool.ts";

interface ToolNodeParts {
  engine: ThreadEngine;
  listTools: () => Promise<AssistantTool[]>;
  baseUrl: string;
}

const LONGEST_RESULT = 40_000;
const MOST_IMAGES = 6;
const LARGEST_IMAGE_BYTES = 5 * 1024 * 1024;
/** Not SVG, which can hold a script. */
const IMAGE_TYPES = /^image\/(png|jpeg|webp|gif)$/;

async function execute(
  call: Call,
  tools: AssistantTool[],
  context: ToolContext,
): Promise<ToolOutput> {
  const tool = tools.find(({ name }) => name === call.name);
  if (tool) return tool.run(argumentsOf(call.arguments) ?? {}, context);
  const names = tools.map(({ name }) => name).join(", ");
  return failed(`There is no tool ${call.name}. The tools are: ${names}.`);
}

/** Stores the output's pictures as artifacts, and gives the model their URLs in their place. */
async function resultToStore(
  { engine, baseUrl }: ToolNodeParts,
  output: ToolOutput,
  context: ToolContext,
): Promise<ToolResult> {
  const artifacts: ToolResult["artifacts"] = [];
  const notes: string[] = [];
  const images = (output.images ?? []).slice(0, MOST_IMAGES);
  for (const [at, { mediaType, base64 }] of images.entries()) {
    const bytes = Buffer.from(base64, "base64");
    if (!IMAGE_TYPES.test(mediaType) || bytes.length > LARGEST_IMAGE_BYTES) {
      notes.push("A picture was not kept: it is too large, or of an unsupported type.");
      continue;
    }
    const origin = `${context.callId}/${at}`;
    const id = await storeArtifact(engine, context.step.run.id, { origin, bytes });
    if (!id) {
      notes.push("A picture was not kept: this thread has no room for more.");
      continue;
    }
    artifacts.push({ id, mediaType });
    const { url } = viewArtifact({ id, mediaType }, baseUrl);
    notes.push(`Show the user this picture: ![Picture](${url})`);
  }
  const text = [...notes, clip(withoutBase64(output.text), LONGEST_RESULT)]
    .filter(Boolean)
    .join("\n");
  return { text: text || "Done, with no output.", failed: output.failed ?? false, artifacts };
}

/** Runs the last round's next call. Whatever goes wrong with it becomes its result. */
export function toolNode(parts: ToolNodeParts): NodeHandler<ThreadState, ThreadMeta> {
  return async (state, step) => {
    const call = nextCall(state);
    const round = state.rounds.at(-1);
    if (!call || !round) return {};

    const about = { turn: runningTurn(step.run.meta), call_id: call.id, name: call.name };
    await step.report("tool.started", about);
    const context = { step, state, callId: call.id };
    const output = await execute(call, await parts.listTools(), context);
    const result = await resultToStore(parts, output, context);
    await step.report("tool.completed", { ...about, failed: result.failed });

    const done = { ...call, arguments: argumentsWithoutBase64(call.arguments), result };
    const calls = round.calls.map((each) => (each === call ? done : each));
    const rounds = state.rounds.with(-1, { ...round, calls });
    const interpreter = output.interpreter ?? state.interpreter;
    return ifRoomFor({ rounds, interpreter }, step.run.meta);
  };
}
