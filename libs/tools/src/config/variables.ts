// Fills in the `${…}` references that editors allow in an entry.
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve, sep } from "node:path";
import { messageOf, type Env } from "@tripmate/platform";
import { decodeText } from "@tripmate/platform/text";
import { z } from "zod";

const REFERENCE = /\$\{(?<body>[^}]*)\}/g;
/** `NAME`, `env:NAME` or `NAME:-default`. */
const ENV_VARIABLE = /^(?:env:)?(?<name>\w+)(?::-(?<fallback>.*))?$/s;
/** `command:pick`, `user_config.key` or `{ secrets.KEY }`, unlike a shell's `FILE%.txt`. */
const EDITOR_VARIABLE = /^(?:\{|[a-z]\w*[:.][a-z_])/i;

const SECRET_NAME =
  /key|secret|token|password|authorization|cookie|credential|(^|[_-])(pat|pass|auth)($|[_-])|[_-]pwd$/i;
export const namesASecret = (name: string) => SECRET_NAME.test(name);

/** A value that VS Code would prompt for. */
export const Input = z.object({
  id: z.string(),
  default: z.coerce.string().optional(),
  password: z.unknown().optional(),
});

export interface Surroundings {
  env: Env;
  inputs: z.infer<typeof Input>[];
  /** The folder that relative paths start from. */
  workspace: string;
  /** The file's own. It differs from the workspace in a project's `.vscode` or the like. */
  folder: string;
}

/** Why an entry cannot be used. It never quotes a value. */
export class EntryProblem extends Error {
  override readonly name = "EntryProblem";
}

export function cannotUse(problem: string): never {
  throw new EntryProblem(problem);
}

/** The references of one entry. */
export class Variables {
  /** The values filled in so far that must reach no log. */
  readonly secrets: string[] = [];
  readonly #around: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  expand(text: string): string {
    return text.replace(REFERENCE, (whole, body: string) => this.#valueOf(body) ?? whole);
  }

  /** `expand`, and `~` for the home folder. */
  expandPath(text: string): string {
    return this.expand(text.replace(/^~(?=\/|$)/, "${userHome}"));
  }

  readFile(path: string): string {
    try {
      return decodeText(readFileSync(resolve(this.#around.workspace, path)));
    } catch (error) {
      return cannotUse(`its file ${path} cannot be read (${messageOf(error)})`);
    }
  }

  #valueOf(body: string): string | undefined {
    if (body === "/") return sep;
    const { name, fallback } = ENV_VARIABLE.exec(body)?.groups ?? {};
    if (name) {
      const value = this.#around.env[name]?.trim() || (this.#predefined(name) ?? fallback);
      if (value && namesASecret(name)) this.secrets.push(value);
      return value ?? cannotUse(`it refers to ${name}, which is not set`);
    }
    if (body.startsWith("input:")) return this.#input(body.slice("input:".length));
    if (body.startsWith("file:")) {
      const content = this.readFile(this.expandPath(body.slice("file:".length))).trim();
      this.secrets.push(content);
      return content;
    }
    if (!EDITOR_VARIABLE.test(body)) return undefined;
    return cannotUse(`only its editor can fill in \${${body}}`);
  }

  #predefined(name: string): string | undefined {
    const { env, workspace } = this.#around;
    switch (name) {
      case "workspaceFolder":
      case "workspaceRoot":
      case "cwd":
        return workspace;
      case "workspaceFolderBasename":
        return basename(workspace);
      case "userHome":
        return env["HOME"] ?? homedir();
      case "pathSeparator":
        return sep;
      default:
        return undefined;
    }
  }

  /** Nobody is there to prompt, so the answer comes from a setting. */
  #input(id: string): string {
    const variable = `TRIPMATE_MCP_INPUT_${id.toUpperCase().replaceAll(/\W/g, "_")}`;
    const input = this.#around.inputs.find((declared) => declared.id === id);
    const value = this.#around.env[variable]?.trim() || input?.default;
    if (!value) return cannotUse(`it needs the input "${id}": set ${variable}`);
    if (!input || input.password) this.secrets.push(value);
    return value;
  }
}
