import type { Action, AuditEntry } from "@tripmate/contracts";
import { Notice } from "../ui/notice.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { formatMoment } from "../ui/time.tsx";
import { Happening } from "./history.tsx";

interface Unsent {
  action: Action;
  feedback: string;
  /** In words. */
  edits?: string[] | undefined;
  revision: number;
}

interface OvertakenProps {
  audit: AuditEntry[];
  unsent: Unsent;
  onClose: () => void;
}

const editsLeftOut = (closing: AuditEntry | undefined, { edits = [] }: Unsent) =>
  edits.filter((words) => !closing?.edits_in_words?.includes(words));

/** The same decision may be this person's own, whose reply was lost, so it blames nobody. */
function titleOf(closing: AuditEntry | undefined, unsent: Unsent): string {
  if (closing?.type !== "decided") return "This draft closed before you decided";
  const isSame =
    closing.action === unsent.action &&
    (closing.feedback ?? "") === unsent.feedback.trim() &&
    editsLeftOut(closing, unsent).length === 0;
  return isSame ? "This draft had already been decided" : "Somebody else decided first";
}

/** Takes the place of a dialog whose draft has closed. */
export function Overtaken({ audit, unsent, onClose }: OvertakenProps) {
  const closing = audit.findLast(({ revision }) => revision === unsent.revision);
  const typed = unsent.feedback.trim();
  const edits = editsLeftOut(closing, unsent);
  return (
    <div className="overtaken">
      <Notice tone="warn" title={titleOf(closing, unsent)} alert>
        {closing && (
          <p>
            <Happening entry={closing} /> · {formatMoment(closing.at)}
          </p>
        )}
        {typed && typed !== closing?.feedback && (
          <p>
            Your text was not sent, and is kept: <q dir="auto">{typed}</q>
          </p>
        )}
        {edits.length > 0 && (
          <>
            <p>Your edits were not sent:</p>
            <ShortList items={edits} first={edits.length} />
          </>
        )}
        <button className="button small" onClick={onClose}>
          Dismiss
        </button>
      </Notice>
    </div>
  );
}
