// Loads `.env`. dotenv-expand is not used: it takes any `$` in a secret for a variable or a command.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { messageOf, SettingError } from "@tripmate/platform";
import { decodeText } from "@tripmate/platform/text";
import { parse } from "dotenv";
import { z } from "zod";

/** It never repeats a value, which may be a secret. */
export interface EnvFileProblem {
  about: string;
  detail: string;
  /** Whether going on would run with a setting other than the one that was meant. */
  isFatal: boolean;
}

type Variables = Record<string, string | undefined>;

const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const SINGLE_QUOTED = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]\s*'/gm;
const NOTHING_TO_READ = /^\s*(#|$)/;

/** A folder named .env is a Python environment. */
const NoFile = z.object({ code: z.enum(["ENOENT", "EISDIR"]) });
const Forbidden = z.object({ code: z.enum(["EACCES", "EPERM"]) });

/** dotenv passes over what it cannot read, such as `set NAME=value`, without a word. */
function unreadLines(text: string, values: Record<string, string>): number[] {
  const continued = Object.values(values).flatMap((value) => value.split("\n").slice(1));
  const isRead = (line: string) =>
    NOTHING_TO_READ.test(line) ||
    Object.keys(parse(line)).length > 0 ||
    continued.some((part) => part === line || part === line.replace(/["'`]\s*(#.*)?$/, ""));
  return text.split(/\r\n?|\n/).flatMap((line, at) => (isRead(line) ? [] : at + 1));
}

function unsetReference(variable: string, name: string): EnvFileProblem {
  // Anything else is more likely a part of a secret, or meant for another program.
  const isFatal = variable.startsWith("TRIPMATE_") && name === name.toUpperCase();
  const reference = isFatal ? name : "a variable";
  const detail = `refers to ${reference}, which is not set. Set it, or keep the text as it is with single quotes`;
  return { about: variable, detail, isFatal };
}

/** The values that `env` lacks, with each `${NAME}` filled in from `env` or from the file. */
function expand(text: string, values: Record<string, string>, env: Variables) {
  const literal = new Set(Array.from(text.matchAll(SINGLE_QUOTED), ([, name]) => name));
  const expanded = new Map<string, string>();
  const problems: EnvFileProblem[] = [];

  function valueOf(variable: string, within: string[]): string | undefined {
    const known = Object.hasOwn(env, variable) ? env[variable] : expanded.get(variable);
    if (known !== undefined) return known;
    const written = Object.hasOwn(values, variable) ? values[variable] : undefined;
    if (written === undefined || within.includes(variable)) return undefined;

    const fillIn = (reference: string, name: string, otherwise?: string) => {
      const value = valueOf(name, [...within, variable]);
      if (otherwise !== undefined) return value || otherwise;
      if (value === undefined) problems.push(unsetReference(variable, name));
      return value ?? reference;
    };
    expanded.set(variable, literal.has(variable) ? written : written.replaceAll(REFERENCE, fillIn));
    return expanded.get(variable);
  }

  for (const variable of Object.keys(values)) valueOf(variable, []);
  return { expanded, problems };
}

/** Adds the file's variables to `env`, which keeps those that it has. */
export function loadEnvFile(env: Variables): EnvFileProblem[] {
  const path = env["DOTENV_PATH"] || env["DOTENV_CONFIG_PATH"] || ".env";
  let text: string;
  try {
    text = decodeText(readFileSync(path.replace(/^~(?=\/)/, homedir)));
  } catch (error) {
    if (NoFile.safeParse(error).success) return [];
    // It may be meant for Compose or systemd, which has passed its variables on.
    if (Forbidden.safeParse(error).success) {
      return [{ about: path, detail: "may not be read by this user", isFatal: false }];
    }
    return [{ about: path, detail: messageOf(error), isFatal: true }];
  }

  const values = parse(text);
  const { expanded, problems } = expand(text, values, env);
  Object.assign(env, Object.fromEntries(expanded));
  const passedOver = unreadLines(text, values).map((line) => ({
    about: path,
    detail: `line ${line} is not NAME=value, and is ignored`,
    isFatal: false,
  }));
  return [...problems, ...passedOver];
}

export function refuseBadEnvFile(problems: EnvFileProblem[]): void {
  const fatal = problems.find(({ isFatal }) => isFatal);
  if (fatal) throw new SettingError(fatal.about, fatal.detail);
}
