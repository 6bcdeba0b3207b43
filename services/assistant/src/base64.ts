// Encoded files would fill the model's context, and it cannot read them.
import { argumentsOf } from "./calls.ts";

const DIGIT = "[A-Za-z0-9+/]";
/** A line break, or its escape in JSON or in Python's repr. */
const BREAK = String.raw`(?:\r?\n|(?:\\r)?\\n)`;
// A counted repeat keeps a place on the stack for each digit, and overflows it on megabytes.
const UNBROKEN = `${DIGIT}{400}${DIGIT}*`;
// So can lines, when V8 leaves the expression unoptimized. A long file is taken in pieces.
const WRAPPED = `(?:(?=${DIGIT}{60,76}${BREAK})${DIGIT}+${BREAK}){5,2000}${DIGIT}*`;
const BASE64_RUN = new RegExp(`(?<!${DIGIT})(?:${UNBROKEN}|${WRAPPED})={0,2}`, "g");
const LEFT_OUT = "[base64 left out]";
const FURTHER_PIECE = new RegExp(
  String.raw`(?<=\[base64 left out\])${BREAK}\[base64 left out\]`,
  "g",
);
const ALPHABETS = [/[a-z]{2}/, /[A-Z]/, /\d/];

/** Runs that lack digits or a letter case are numbers, hashes or sequences, and are kept. */
export function withoutBase64(text: string): string {
  const inPieces = text.replaceAll(BASE64_RUN, (run) =>
    ALPHABETS.every((alphabet) => alphabet.test(run)) ? LEFT_OUT : run,
  );
  return inPieces.replaceAll(FURTHER_PIECE, "");
}

/** Works on the values, so that the arguments stay valid JSON. */
export function argumentsWithoutBase64(json: string): string {
  return JSON.stringify(argumentsOf(json) ?? {}, (_, value: unknown) =>
    typeof value === "string" ? withoutBase64(value) : value,
  );
}
