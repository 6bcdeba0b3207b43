import type { Action, AuditEntry } from "@tripmate/contracts";
import { Notice } from "../ui/notice.tsx";
import { formatMoment } from "../ui/time.tsx";
import { Happening } from "./history.tsx";

interface Unsent {
  action: Action;
  feedback: string;
  revision: number;
}

interface OvertakenProps {
  audit: AuditEntry[];
  unsent: Unsent;
  onClose: () => void;
}

/** The same decision may be this person's own, whose reply was lost, so it blames nobody. */
function titleOf(closing: AuditEntry | undefined, { action, feedback }: Unsent): string {
  if (closing?.type !== "decided") return "This draft closed before you decided";
  const isSame = closing.action === action && (closing.feedback ?? "") === feedback.trim();
  return isSame ? "This draft had already been decided" : "Somebody else decided first";
}

/** Takes the place of a dialog whose draft has closed. */
export function Overtaken({ audit, unsent, onClose }: OvertakenProps) {
  const closing = audit.findLast(({ revision }) => revision === unsent.revision);
  const typed = unsent.feedback.trim();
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
        <button className="button small" onClick={onClose}>
          Dismiss
        </button>
      </Notice>
    </div>
  );
}
