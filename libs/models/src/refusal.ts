// What a server's error says, in whichever shape its provider sends it.
import { z } from "zod";
import type { ToolOffer } from "./chat.ts";

/** Only identifiers are repeated. A provider's prose may quote the prompt or the key. */
const Identifier = z
  .string()
  .regex(/^[a-z_.]{1,40}$|^[A-Z_]{1,30}$/)
  .nullable()
  .catch(null);

const Details = z.object({
  code: z.union([z.int().min(400).max(599), Identifier]),
  type: Identifier,
  status: Identifier,
  param: Identifier,
  failed_generation: z.string().catch(""),
});
const Wrapped = z.object({ error: Details }).transform(({ error }) => error);
/** Gemini wraps its error in an array, and Mistral in nothing. */
const ErrorBody = z.union([z.tuple([Wrapped]).transform(([first]) => first), Wrapped, Details]);

/** Fields in which servers repeat the request or the reply, whose words would mislead. */
const ECHOES = ["input", "flagged_input", "failed_generation"];
/** As in `tools[3]`, `tools.3`, `["tools",3]` and `tools[0].function_declarations[3]`. */
const TOOL_POSITIONS = [/function_declarations\[(\d+)/, /\btools(?:\[|\.|\/|\\*",)(\d+)/];
const QUOTED_TOOL = /\b(?:function|tool):? \\*['"`]([\w-]+)/gi;

export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: number;
  readonly headers: Headers | undefined;
  readonly code: string | null;
  readonly param: string | null;
  /** What the model wrote, where the server turns a bad reply into an error. */
  readonly generation: string;
  /** Private, so that it is matched and never shown. */
  readonly #words: string;

  /** An error inside a reply with status 200 has no status of its own. */
  constructor(status: number | undefined, body: unknown, headers?: Headers) {
    super("The server refused the request");
    const {
      code,
      type,
      status: state,
      param,
      failed_generation,
    } = ErrorBody.safeParse(body).data ?? {};
    this.status = status ?? (typeof code === "number" ? code : 500);
    this.headers = headers;
    this.code = (typeof code === "string" ? code : null) ?? type ?? state ?? null;
    this.param = param ?? null;
    this.generation = failed_generation ?? "";
    this.#words = JSON.stringify(body ?? "", (key, value: unknown) =>
      ECHOES.includes(key) ? undefined : value,
    );
  }

  /** Whether the request itself is at fault, so that a changed one may be taken. */
  get isBadRequest(): boolean {
    return this.status === 400 || this.status === 422;
  }

  says(pattern: RegExp): boolean {
    return pattern.test(this.#words);
  }

  /** The one of these parameters that the refusal names first. */
  parameterAmong(names: string[]): string | undefined {
    const words = [this.param ?? "", this.#words].join(" ").split(/\\n|\W+/);
    return words.find((word) => names.includes(word));
  }

  /** The tool whose definition is refused, which servers point to by name or by position. */
  toolAmong(tools: ToolOffer[]): string | undefined {
    for (const [, quoted] of this.#words.matchAll(QUOTED_TOOL)) {
      if (tools.some(({ name }) => name === quoted)) return quoted;
    }
    const [position] = TOOL_POSITIONS.flatMap((pattern) => pattern.exec(this.#words)?.[1] ?? []);
    return position === undefined ? undefined : tools[Number(position)]?.name;
  }
}

export class Unreachable extends Error {
  override readonly name = "Unreachable";
  /** Such as "ECONNREFUSED". */
  readonly code: string;

  constructor(code: string) {
    super(code);
    this.code = code;
  }
}
