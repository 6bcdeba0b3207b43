import { defineTool, jsonResult, type Tool } from "@tripmate/mcp-host";
import { ToolFailure } from "@tripmate/tools/tool-failure";
import { z } from "zod";

const Found = z.object({
  options: z.array(z.looseObject({ id: z.string(), name: z.string() })),
  problem: z.string().optional().describe("Why there are no options, in TripMate's own words"),
});
export type Found = z.infer<typeof Found>;
export type Option = Found["options"][number];

export const ChildAges = z.array(z.int()).default([]);

/** A field of a service's reply, which costs only itself when it is not as expected. */
export const ifValid = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

/** A list without the entries that cannot be read. One with no others left is refused. */
export const readableOf = <Entry>(entry: z.ZodType<Entry>) =>
  z
    .array(ifValid(entry))
    .refine((entries) => entries.length === 0 || entries.some((each) => each !== undefined))
    .transform((entries) => entries.filter((each) => each !== undefined));

/** A tool of the suppliers' contract. A failure's own words, which are the service's, stay here. */
export function searchTool<Input extends z.ZodObject>(
  description: string,
  input: Input,
  search: (args: z.output<Input>, signal: AbortSignal) => Promise<Found>,
): Tool {
  return defineTool({
    description,
    input,
    output: Found,
    readOnly: true,
    async call(args, { signal }) {
      try {
        return jsonResult(await search(args, signal));
      } catch (error) {
        if (!(error instanceof ToolFailure)) throw error;
        return jsonResult({ options: [], problem: error.reason });
      }
    },
  });
}
