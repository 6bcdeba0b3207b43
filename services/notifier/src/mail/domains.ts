import type { Mailbox } from "@tripmate/workflow/mailbox";

/** An entry is a domain, or "*.domain" for all of those under it. */
export function isListed({ domain }: Mailbox, entries: readonly string[]): boolean {
  return entries.some((entry) =>
    entry.startsWith("*.") ? domain.endsWith(entry.slice(1)) : domain === entry,
  );
}
