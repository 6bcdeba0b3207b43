import { z } from "zod";

export type Env = Readonly<Record<string, string | undefined>>;

/** Names the variable and never repeats its value, which may be a secret. */
export class SettingError extends Error {
  override readonly name = "SettingError";

  constructor(variable: string, problem: string) {
    super(`${variable}: ${problem}`);
  }
}

/** Reads the variables that a schema names. Values are trimmed, and blank ones count as unset. */
export function readSettings<Schema extends z.ZodObject>(
  schema: Schema,
  env: Env,
): z.infer<Schema> {
  const values = Object.keys(schema.shape).map((name) => [name, env[name]?.trim() || undefined]);
  // Settings are read once, so compiling a parser for them would cost more than it saves.
  const result = schema.safeParse(Object.fromEntries(values), { jitless: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new SettingError(String(issue?.path[0]), issue?.message ?? "is not valid");
}

/** One optional setting, such as one whose name is only known at run time. */
export function readSetting<Value>(
  env: Env,
  variable: string,
  schema: z.ZodType<Value>,
): Value | undefined {
  return readSettings(z.object({ [variable]: schema.optional() }), env)[variable];
}

function wholeNumber(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}

const positive = { error: "must be a number above zero" };

/** Schemas for the usual kinds of setting. */
export const setting = {
  wholeNumber,
  port: wholeNumber(0, 65_535),
  positiveNumber: z.coerce.number(positive).positive(positive),
  flag: z.stringbool({ error: "must be 1 or 0" }).default(false),
  httpUrl: z
    .url({ protocol: /^https?$/, error: "must be an http:// or https:// URL" })
    .transform((url) => url.replace(/\/+$/, "")),
  apiKey: z.string().regex(/^[!-~]+$/, "must be the key alone, without spaces"),
  list: z.string().transform((text) => text.split(/\s*,\s*/).filter(Boolean)),
};
