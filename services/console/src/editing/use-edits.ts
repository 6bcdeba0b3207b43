import { Edit, type Approval } from "@tripmate/contracts";
import { z } from "zod";
import { useDraft } from "../app/drafts.ts";

/** What another release stored, and this one cannot read, counts as nothing. */
const Stored = z
  .object({ edits: z.array(Edit), isOpen: z.boolean() })
  .catch({ edits: [], isOpen: false });

/** The edits that have not been sent. They outlast a reload, and stay with the draft from stage to stage. */
export function useEdits({ run_id, draft_hash }: Approval) {
  const { draft, setText } = useDraft(`edits.${run_id}.${draft_hash}`);
  const stored = Stored.parse(JSON.parse(draft.text || "null"));
  return {
    ...stored,
    setEdits: (edits: Edit[]) => setText(JSON.stringify({ ...stored, edits })),
    setOpen: (isOpen: boolean) => setText(JSON.stringify({ ...stored, isOpen })),
    forget: () => setText(""),
  };
}
