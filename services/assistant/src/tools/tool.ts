import type { StepContext } from "@tripmate/engine/worker";
import type { ToolOffer } from "@tripmate/models";
import type { ThreadMeta, ThreadState } from "@tripmate/threads";
import { z } from "zod";

export interface ToolContext {
  step: StepContext<ThreadMeta>;
  state: ThreadState;
  /** Unique in the thread, and the same if the call is repeated after a crash. */
  callId: string;
}

export interface ToolOutput {
  text: string;
  failed?: boolean;
  images?: { mediaType: string; base64: string }[];
  /** The Python interpreter that ran it. */
  interpreter?: string;
}

/** A tool's own failure is an output, for the model to read. It throws only when aborted. */
export interface AssistantTool extends ToolOffer {
  run(args: Record<string, unknown>, context: ToolContext): Promise<ToolOutput>;
}

export const failed = (text: string): ToolOutput => ({ text, failed: true });

/** Bounds and patterns cost many tokens, and a call that breaks one is told so anyway. */
function parametersOf(input: z.ZodObject): Record<string, unknown> {
  const { $schema, ...parameters } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      delete jsonSchema.pattern;
      delete jsonSchema.minimum;
      delete jsonSchema.maximum;
      delete jsonSchema.minLength;
      delete jsonSchema.maxLength;
      delete jsonSchema.maxItems;
    },
  });
  return parameters;
}

/** A tool whose arguments are checked here, against a zod schema. */
export function defineTool<Input extends z.ZodObject>(definition: {
  name: string;
  description: string;
  input: Input;
  run: (args: z.output<Input>, context: ToolContext) => Promise<ToolOutput>;
}): AssistantTool {
  const { name, description, input, run } = definition;
  return {
    name,
    description,
    parameters: parametersOf(input),
    run(args, context) {
      // Models write null for what they mean to leave out.
      const given = Object.entries(args).filter(([, value]) => value !== null);
      const parsed = input.safeParse(Object.fromEntries(given));
      if (parsed.success) return run(parsed.data, context);
      return Promise.resolve(failed(`The arguments are wrong:\n${z.prettifyError(parsed.error)}`));
    },
  };
}
