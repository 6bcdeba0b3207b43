// A stored run that no longer fits its schema is still listed, shown and deleted, as far as can be.
import { Failure } from "@tripmate/platform";
import { z } from "zod";
import { RunRecord, Status, type Run } from "./run.ts";

export const UNREADABLE = {
  code: "unreadable",
  message: "Part of what is stored for it cannot be read, so it cannot go on. Delete it.",
};

export class UnreadableError extends Failure {
  override readonly name = "UnreadableError";
  /** The state as it is stored, if that is JSON at all. */
  readonly stored: unknown;

  constructor(stored?: unknown) {
    super(UNREADABLE.code, UNREADABLE.message, { kind: "give_up" });
    this.stored = stored;
  }
}

/** Undefined if the text cannot be decoded, or is not JSON. */
export function jsonIn(decode: () => string): unknown {
  try {
    return JSON.parse(decode());
  } catch {
    return undefined;
  }
}

const Fields = z.record(z.string(), z.unknown()).catch({});

/** `blank`, with each field of `stored` that the schema accepts in place of its own. */
function salvage<Value>(schema: z.ZodType<Value>, blank: Value, stored: unknown): Value {
  return Object.entries(Fields.parse(stored)).reduce(
    (kept, [name, field]) => schema.safeParse({ ...kept, [name]: field }).data ?? kept,
    blank,
  );
}

interface Identity<Meta> {
  id: string;
  tenant: string;
  node: string;
  meta: Meta;
}

/** What is left of a record. It reads as failed, so that no service owes it anything. */
export function salvageRun<Meta>(
  identity: Identity<Meta>,
  metaSchema: z.ZodType<Meta>,
  stored: unknown,
): { run: Run<Meta>; storedStatus: Status } {
  const blank: z.infer<typeof RunRecord> = {
    ...identity,
    seq: 0,
    status: Status.enum.queued,
    readyAt: 0,
    taken: false,
    failures: 0,
    crashes: 0,
    answer: null,
    steps: [],
    error: null,
    createdAt: 0,
    updatedAt: 0,
    expiresAt: null,
    traceparent: null,
  };
  const record = salvage(RunRecord, blank, stored);
  const meta = salvage(metaSchema, identity.meta, Fields.parse(stored)["meta"]);
  const error = { ...UNREADABLE, step: record.node };
  return { run: { ...record, meta, status: "failed", error }, storedStatus: record.status };
}

/** For views: the state, or else those of its fields that can be read, over `blank`. */
export function stateOrRemains<State>(
  state: () => State,
  schema: z.ZodType<State>,
  blank: State,
): { state: State; isWhole: boolean } {
  try {
    return { state: state(), isWhole: true };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return { state: salvage(schema, blank, error.stored), isWhole: false };
  }
}

/** Refuses to commit what could not be read back. The message names the field, never its value. */
export function checkStorable(schema: z.ZodType, value: unknown): void {
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (!issue) return;
  const message = `The result cannot be stored, since ${issue.path.join(".")} is out of range or malformed.`;
  throw new Failure("invalid_state", message, { kind: "give_up" });
}
