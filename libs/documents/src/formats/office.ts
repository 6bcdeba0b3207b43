import { unzipSync } from "fflate";
import { UnreadableDocument } from "../document.ts";
import { MB, READING_LIMITS } from "../limits.ts";

/** Office's older container, which also wraps a file that has a password. */
const COMPOUND_FILE = Buffer.from("d0cf11e0a1b11ae1", "hex");
const ENCRYPTED_STREAM = Buffer.from("EncryptedPackage", "utf16le");

/** Refuses by the sizes that the archive declares. One that lies meets the limit on memory. */
export function checkOfficeFile(bytes: Uint8Array, ending: "docx" | "xlsx"): void {
  const file = Buffer.from(bytes);
  if (file.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    throw new UnreadableDocument(
      file.includes(ENCRYPTED_STREAM)
        ? "is encrypted. Attach a copy without the password."
        : `is in an older Office format. Save it as .${ending}.`,
    );
  }

  let unpackedBytes = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpackedBytes += originalSize;
      return false;
    },
  });
  if (unpackedBytes > READING_LIMITS.unpackedBytes) {
    throw new UnreadableDocument(`unpacks to over ${READING_LIMITS.unpackedBytes / MB} MB.`);
  }
}
