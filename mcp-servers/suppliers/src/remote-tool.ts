// One tool of someone else's MCP server, whose arguments change from one release to the next.
import { jsonIn, type Logger } from "@tripmate/platform";
import { HeldConnection } from "@tripmate/tools/held-connection";
import { textOf } from "@tripmate/tools/replies";
import { SchemaNode } from "@tripmate/tools/schema/node";
import { ToolFailure } from "@tripmate/tools/tool-failure";
import { LRUCache } from "lru-cache";
import { z } from "zod";

/** A caller with less patience cancels sooner. */
const TIMEOUT_MS = 30_000;
const SCHEMA_KEPT_MS = 10 * 60_000;

const Refusal = z.union([
  z.object({ error: z.union([z.string().min(1), z.looseObject({})]) }),
  z.object({ validation_errors: z.array(z.unknown()).min(1) }),
]);

type Arguments = Record<string, unknown>;

interface RemoteCall<Data> {
  /** Without one of these the answer would be to another question, so the tool must take each. */
  needed: Arguments;
  /** Each is sent only if the tool takes it. */
  optional: Arguments;
  schema: z.ZodType<Data>;
  signal: AbortSignal;
}

const given = (args: Arguments) => Object.entries(args).filter(([, value]) => value !== undefined);

/** The call throws a `ToolFailure`, or the signal's reason. */
export function remoteTool(url: string, name: string, log: Logger) {
  const address = { transport: "http", url, headers: {} } as const;
  // Both services are asked without a key, so there is nothing to redact.
  const connection = new HeldConnection(name, { origin: "outside", address }, log, String);
  const schemas = new LRUCache<string, Arguments>({
    max: 1,
    ttl: SCHEMA_KEPT_MS,
    async fetchMethod(_name, _stale, { signal }) {
      const { tools } = await connection.listTools({ signal, timeoutMs: TIMEOUT_MS });
      const tool = tools.find((each) => each.name === name);
      if (!tool) throw new ToolFailure("no_such_tool");
      return tool.inputSchema.properties ?? {};
    },
  });

  return async <Data>({ needed, optional, schema, signal }: RemoteCall<Data>) => {
    const properties = await schemas.forceFetch(name);
    const isTaken = ([argument, value]: [string, unknown]) =>
      argument in properties &&
      (SchemaNode.parse(properties[argument]).enum?.includes(value) ?? true);
    if (!given(needed).every(isTaken)) throw new ToolFailure("invalid_input");
    const sent = Object.fromEntries([...given(needed), ...given(optional).filter(isTaken)]);

    const options = { signal, timeoutMs: TIMEOUT_MS, repeatable: true };
    const reply = await connection.callTool(name, sent, options);
    const written = reply.structuredContent ?? jsonIn(textOf(reply));
    if (reply.isError || Refusal.safeParse(written).success) throw new ToolFailure("error");
    const read = schema.safeParse(written);
    if (!read.success) throw new ToolFailure("unreadable");
    return { data: read.data, sent };
  };
}
