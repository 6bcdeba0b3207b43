import { setting } from "@tripmate/platform";
import { z } from "zod";

const BAD_URL =
  "must be like postgresql://user:password@host:5432/database, with any %, /, ?, # or @ in the password percent-encoded";

/** An @ after the host means that a password was cut short, and errors would show part of it. */
function isDatabaseUrl(text: string): boolean {
  if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(text)) return false;
  const { pathname, search, hash } = new URL(text);
  return !`${pathname}${search}${hash}`.includes("@");
}

export const ArchiveSettings = z.object({
  TRIPMATE_DATABASE_URL: z.string().refine(isDatabaseUrl, BAD_URL).optional(),
  TRIPMATE_ARCHIVE_AFTER_SECONDS: setting.wholeNumber(0, 1_000_000_000).default(3600),
});
