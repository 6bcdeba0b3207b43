import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { UsageError } from "../exit.ts";

/** A file that was named on the command line, to upload. */
export async function openFile(path: string): Promise<Blob> {
  const found = await stat(path).catch(() => null);
  if (found?.isDirectory()) throw new UsageError(`${path} is a folder. Name a file in it.`);
  try {
    return await openAsBlob(path);
  } catch {
    throw new UsageError(`Cannot read ${path}`);
  }
}
