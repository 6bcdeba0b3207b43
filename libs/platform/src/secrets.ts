import type { Env } from "./settings.ts";

const SECRET_NAME = /KEY|SECRET|TOKEN$|PASSWORD/;
const SHORTEST_SECRET = 8;

/** Credentials in URLs, in query strings and in Authorization headers, whatever their value. */
const SECRET_SHAPES = [
  /(?<=:\/\/[^\s/:@"]{0,100}:)[^\s/@"]+(?=@)/g,
  /(?<=[?&](?:\w{0,20}key|appid|token)=)[^\s&"'\\]+/gi,
  /(?<=Bearer )[\w.~+/=-]{8,}/g,
];

export type Redact = (text: string) => string;

/** Blanks out the environment's secrets, and anything shaped like a credential. */
export function createRedactor(env: Env, otherSecrets: readonly string[] = []): Redact {
  const secrets = Object.entries(env)
    .filter(([name]) => SECRET_NAME.test(name))
    .flatMap(([, value]) => value?.split(",") ?? [])
    .concat(otherSecrets)
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET);
  const patterns = [...secrets, ...SECRET_SHAPES];
  return (text) =>
    patterns.reduce<string>((rest, pattern) => rest.replaceAll(pattern, "[redacted]"), text);
}
