// Reads a policy from a file that a person wrote or saved.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { PolicyRequest } from "@tripmate/contracts";
import { faultsIn } from "@tripmate/contracts/refuse";
import { messageOf } from "@tripmate/platform";
import { decodeText } from "@tripmate/platform/text";
import { parse, printParseErrorCode, visit } from "jsonc-parser";
import { UsageError } from "../exit.ts";

const MOST_BYTES = 256 * 1024;
const LENIENT = { allowTrailingComma: true };

async function* limited(input: AsyncIterable<Buffer>) {
  let bytes = 0;
  for await (const chunk of input) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) throw new Error(`over the limit of ${MOST_BYTES / 1024} KB`);
    yield chunk;
  }
}

async function readText(file: string): Promise<string> {
  try {
    return decodeText(await buffer(limited(file === "-" ? process.stdin : createReadStream(file))));
  } catch (error) {
    throw new UsageError(`The policy file cannot be read (${messageOf(error)}).`);
  }
}

/** A parser would let the later of two equal keys silently replace the earlier. */
function checkSyntax(text: string): void {
  const seen = new Set<string>();
  const refuse = (line: number, problem: string) => {
    throw new UsageError(`Line ${line + 1} of the policy file ${problem}.`);
  };
  visit(
    text,
    {
      onError: (code, _offset, _length, line) =>
        refuse(line, `is not valid JSON (${printParseErrorCode(code)})`),
      onObjectProperty(key, _offset, _length, line, _column, pathOf) {
        const path = JSON.stringify([...pathOf(), key]);
        if (seen.has(path)) refuse(line, `repeats "${key}"`);
        seen.add(path);
      },
    },
    LENIENT,
  );
}

/** JSON, with comments and trailing commas allowed. "-" is stdin. */
export async function readPolicyFile(file: string): Promise<PolicyRequest> {
  const text = await readText(file);
  if (!text.trim()) throw new UsageError("The policy file is empty.");
  checkSyntax(text);
  const { data, error } = PolicyRequest.safeParse(parse(text, [], LENIENT));
  if (data) return data;
  const faults = faultsIn(error).map(
    ({ path, message }) => `${path.join(".") || "The file"}: ${message}`,
  );
  throw new UsageError(faults.join("\n"));
}
