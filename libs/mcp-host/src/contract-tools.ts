import type { ToolContracts } from "@tripmate/contracts";
import type { z } from "zod";
import { jsonResult, type Tool, type Tools } from "./tool.ts";

type Handler<Input, Output> = (input: Input, signal: AbortSignal) => Output | Promise<Output>;

/** One function for each tool. What it throws reaches the caller as an error result. */
export type Handlers<Contracts extends ToolContracts> = {
  [Name in keyof Contracts]: Handler<
    z.output<Contracts[Name]["input"]>,
    z.output<Contracts[Name]["output"]>
  >;
};

export function contractTools<Contracts extends ToolContracts>(
  contracts: Contracts,
  handlers: Handlers<Contracts>,
): Tools {
  const tools = Object.entries(contracts).map(([name, { description, input, output }]) => {
    // The SDK parses the arguments with this same contract before it calls the handler.
    const handle = handlers[name] as Handler<unknown, Record<string, unknown>>;
    const call: Tool["call"] = async (args, { signal }) => jsonResult(await handle(args, signal));
    return [name, { description, input, output, readOnly: true, call }] as const;
  });
  return Object.fromEntries(tools);
}
