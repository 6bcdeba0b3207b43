import { basename, resolve } from "node:path";
import type { TripMateClient } from "@tripmate/client";
import { UsageError } from "../exit.ts";
import { openFile } from "../terminal/open-file.ts";
import { say } from "../terminal/text.ts";

export type Attach = (path: string) => Promise<void>;

/** A file attached again replaces itself. One of the same name from another folder is kept too. */
export function attacherFor(client: TripMateClient, threadId: string): Attach {
  const namesByPath = new Map<string, string>();

  return async (path) => {
    if (!path) throw new UsageError("Name the file, as in /attach booking.pdf");
    const body = await openFile(path);
    const earlierName = namesByPath.get(resolve(path));
    const name = earlierName ?? basename(path).normalize();
    const isAnothers = !earlierName && [...namesByPath.values()].includes(name);
    const attached = await client.call("attach", {
      params: { id: threadId },
      query: { name, ...(isAnothers && { on_conflict: "keep_both" }) },
      body,
    });
    namesByPath.set(resolve(path), attached.name);
    say(`Attached ${attached.name}`);
    for (const warning of attached.warnings ?? []) say(`  ${warning}`);
  };
}
