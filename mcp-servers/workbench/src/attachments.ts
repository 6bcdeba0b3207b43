import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { MB } from "./settings.ts";

/** Each sheet of a workbook is a file. */
const MOST_FILES = 500;
const MOST_BYTES = 50 * MB;
const TOO_MANY = `A session holds at most ${MOST_FILES} files, of ${MOST_BYTES / MB} MB in all`;
export const LARGEST_FILE = 5 * MB;
const LONGEST_NAME_BYTES = 255;

const FileName = z
  .string()
  .refine((name) => !["", ".", ".."].includes(name) && !/[/\p{Cc}]/u.test(name), {
    error: "must be a file's name, not a path",
  })
  .refine((name) => Buffer.byteLength(name) <= LONGEST_NAME_BYTES, {
    error: `must be at most ${LONGEST_NAME_BYTES} bytes long`,
  });

export const Files = z
  .array(
    z.object({
      name: FileName,
      sha256: z.string().min(1).max(128),
      content: z
        .string()
        .refine((text) => Buffer.byteLength(text) <= LARGEST_FILE, "must be at most 5 MB")
        .optional(),
    }),
  )
  .max(MOST_FILES, TOO_MANY);
export type Files = z.infer<typeof Files>;

/** One session's attached files, in a folder of the host that its sandbox can only read. */
export class Attachments {
  readonly #root: string;
  /** `sha256` is the caller's digest of the file, which tells one version from another. */
  readonly #held = new Map<string, { sha256: string; bytes: number }>();

  constructor(root: string) {
    this.#root = root;
  }

  /** The folder for the sandbox to mount. */
  async folder(): Promise<string> {
    const folder = join(this.#root, "files");
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return folder;
  }

  /** Gives the names whose content is still needed. A list without content is the whole set. */
  async sync(files: Files): Promise<string[]> {
    const folder = await this.folder();
    const isHeld = ({ name, sha256 }: Files[number]) => this.#held.get(name)?.sha256 === sha256;

    if (files.every(({ content }) => content === undefined)) {
      const current = new Set(files.filter(isHeld).map(({ name }) => name));
      for (const name of [...this.#held.keys()].filter((held) => !current.has(held))) {
        await rm(join(folder, name), { force: true });
        this.#held.delete(name);
      }
    }

    const names = new Set([...this.#held.keys(), ...files.map(({ name }) => name)]);
    if (names.size > MOST_FILES) throw new Error(`${TOO_MANY}.`);
    for (const { name, sha256, content } of files) {
      if (content === undefined) continue;
      const bytes = Buffer.byteLength(content);
      if (this.#bytesBesides(name) + bytes > MOST_BYTES) throw new Error(`${TOO_MANY}.`);
      const incoming = join(this.#root, "incoming");
      await writeFile(incoming, content);
      await rename(incoming, join(folder, name));
      this.#held.set(name, { sha256, bytes });
    }
    return files.filter((file) => !isHeld(file)).map(({ name }) => name);
  }

  async remove(): Promise<void> {
    await rm(this.#root, { recursive: true, force: true });
  }

  #bytesBesides(name: string): number {
    const others = [...this.#held].filter(([other]) => other !== name);
    return others.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  }
}
