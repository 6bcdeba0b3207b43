import { decodeText, NotTextError } from "@tripmate/platform/text";
import { UnreadableDocument } from "./document.ts";

export function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (error instanceof NotTextError) throw new UnreadableDocument(error.message);
    throw error;
  }
}
