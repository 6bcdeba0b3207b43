// Judges each of a server's tools by itself: it is offered, mended, switched off or left out.
import { contractsOf } from "@tripmate/contracts";
import { z } from "zod";
import { renameArguments } from "./schema/argument-names.ts";
import { mendSchema } from "./schema/mend.ts";
import type { PlainSchema } from "./schema/node.ts";
import type { ServerSpec } from "./server-spec.ts";
import { isSwitchedOff, unmatchedSwitches } from "./tool-switches.ts";

export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: PlainSchema;
}

export interface ListedTool extends ToolDescription {
  /** The schema as the server wrote it. */
  writtenSchema: Record<string, unknown>;
  /** The server's names for the arguments that were renamed. */
  serverNames: ReadonlyMap<string, string>;
}

/** What the operator should know about a server, as sentences. */
export interface Remarks {
  /** Something that the entry or the server asks for is not done. */
  unhonoured: string[];
  /** These tools work, after a change. */
  mended: string[];
  /** The tools that the entry switches off, by name. */
  switchedOff: string[];
}

export interface ToolList extends Remarks {
  tools: ListedTool[];
}

/** OpenAI refuses a request that offers more. */
export const MOST_TOOLS_OFFERED = 128;
const LONGEST_NAME_SHOWN = 100;

const Written = z.object({
  name: z.string().min(1),
  description: z.string().optional().catch(undefined),
  title: z.string().catch(""),
  inputSchema: z.unknown().optional(),
  execution: z.object({ taskSupport: z.string() }).optional().catch(undefined),
  _meta: z
    .object({ ui: z.object({ visibility: z.array(z.string()) }) })
    .optional()
    .catch(undefined),
});
type Written = z.infer<typeof Written>;

const AnyObject = z.record(z.string(), z.unknown()).catch({});

/** A server's words go to a terminal, where a control character would act. */
const quoted = (name: string) =>
  `"${name.slice(0, LONGEST_NAME_SHOWN).replaceAll(/\p{Cc}/gu, "?")}"`;

function judge(written: Written): { tool: ListedTool; flaws: string[] } | { unusable: string } {
  if (written.execution?.taskSupport === "required") return { unusable: "it runs only as a task" };
  if (written._meta?.ui.visibility.includes("model") === false) {
    return { unusable: "it is meant for an app, not for a model" };
  }
  const mended = mendSchema(written.inputSchema);
  if ("unusable" in mended) return mended;

  const { schema: inputSchema, serverNames } = renameArguments(mended.schema);
  const renamings = [...serverNames].map(([name, was]) => `${quoted(was)} is offered as "${name}"`);
  const { name, description = written.title } = written;
  const writtenSchema = AnyObject.parse(written.inputSchema);
  return {
    tool: { name, description, inputSchema, writtenSchema, serverNames },
    flaws: [...mended.flaws, ...renamings],
  };
}

/** People have a "weather" of their own, and may not know that it takes the place of ours. */
function missingContracts(server: string, names: string[]): string[] {
  const offered = names.map((name) => name.replaceAll("-", "_"));
  const missing = contractsOf(server).filter((name) => !offered.includes(name));
  if (missing.length === 0) return [];
  return [
    `it replaces TripMate's ${server} server but lacks ${missing.join(", ")}: rename it to keep both`,
  ];
}

export function readToolList(server: string, spec: ServerSpec, unchecked: unknown[]): ToolList {
  const list: ToolList = { tools: [], unhonoured: [], mended: [], switchedOff: [] };
  const names = new Set<string>();
  for (const [index, each] of unchecked.entries()) {
    const written = Written.safeParse(each).data;
    if (!written) {
      list.unhonoured.push(`tool number ${index + 1} is left out: it has no name`);
      continue;
    }
    const tool = quoted(written.name);
    const isRepeat = names.has(written.name);
    names.add(written.name);
    if (isSwitchedOff(server, written.name, spec.switches)) {
      list.switchedOff.push(tool);
      continue;
    }
    const verdict = isRepeat ? { unusable: "an earlier tool has its name" } : judge(written);
    if ("unusable" in verdict) {
      list.unhonoured.push(`${tool} is left out: ${verdict.unusable}`);
      continue;
    }
    list.tools.push(verdict.tool);
    if (verdict.flaws.length > 0) {
      list.mended.push(`${tool} is mended: ${verdict.flaws.join(", and ")}`);
    }
  }

  for (const name of unmatchedSwitches(server, [...names], spec.switches)) {
    list.unhonoured.push(`its entry names the tool ${quoted(name)}, which it does not have`);
  }
  if (spec.origin === "configured") list.unhonoured.push(...missingContracts(server, [...names]));
  return list;
}
