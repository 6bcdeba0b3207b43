// Python gets what was read from each attachment, under a name whose ending says what that is.
import { documentKindOf, isTextKind } from "@tripmate/contracts";
import { sha256 } from "@tripmate/platform";
import type { StoredAttachment } from "@tripmate/threads";

/** The part of an attachment's text from `start` to `end`, or all of it. */
interface SandboxFile {
  name: string;
  sha256: string;
  attachment: string;
  start?: number;
  end?: number;
}

const LONGEST_NAME_BYTES = 255;
/** At four bytes a character, this leaves room for a digest and an ending. */
const SHORTENED_STEM = /^.{0,56}/u;
const NOT_IN_A_NAME = /[/\p{Cc}]/gu;

export function sandboxFilesOf(attachments: StoredAttachment[]): SandboxFile[] {
  const taken = new Set(attachments.map(({ name }) => name));

  function claimName(stem: string, ending: string): string {
    const clean = stem.replaceAll(NOT_IN_A_NAME, "_");
    const plain = `${clean}.${ending}`;
    const isUsable = !taken.has(plain) && Buffer.byteLength(plain) <= LONGEST_NAME_BYTES;
    const shortened = `${SHORTENED_STEM.exec(clean)?.[0] ?? ""}.${sha256(stem).slice(0, 8)}`;
    const name = isUsable ? plain : `${shortened}.${ending}`;
    taken.add(name);
    return name;
  }

  return attachments.flatMap(({ name, sha256: digest, sheets }): SandboxFile[] => {
    const source = { attachment: name, sha256: digest };
    if (sheets) {
      return sheets.map(({ name: sheet, start, end }) => ({
        ...source,
        name: claimName(`${name}.${sheet}`, "csv"),
        start,
        end,
      }));
    }
    const isAsSent = isTextKind(documentKindOf(name) ?? "txt");
    return [{ ...source, name: isAsSent ? name : claimName(name, "txt") }];
  });
}
