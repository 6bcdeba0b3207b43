import type { Run } from "@tripmate/contracts";
import { PenLine } from "lucide-react";
import { useDraft } from "../app/drafts.ts";
import { useMe } from "../app/me.ts";

/** For a run that ended without a plan: takes its request back to the form. */
export function AskAgain({ run: { query } }: { run: Run }) {
  const { setText } = useDraft("trip");
  if (!useMe().may("submit") || !query) return null;
  return (
    <a className="button small" href="#/new" onClick={() => setText(query)}>
      <PenLine />
      Edit and send again
    </a>
  );
}
