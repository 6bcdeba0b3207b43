import type { Edit, Plan, Preview } from "@tripmate/contracts";
import { describeEdit } from "@tripmate/travel/edits/words";
import type { EditList } from "./edit-list.ts";

/** What every part of the editor works with. */
export interface Workspace {
  draft: Plan;
  /** The draft as the latest preview has it. */
  shown: Plan;
  /** Undefined with no edits, and while the last one is being worked out. */
  preview: Preview | undefined;
  list: EditList;
}

/** Why an edit does not work, if it is known not to. */
export function faultOf(edit: Edit | undefined, { preview }: Workspace): string | undefined {
  const words = edit && describeEdit(edit);
  return preview?.edits.find(({ quote, status }) => quote === words && status === "unmet")?.detail;
}
