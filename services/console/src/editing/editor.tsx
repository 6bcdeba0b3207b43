import type { Plan, Preview } from "@tripmate/contracts";
import { describeEdit } from "@tripmate/travel/edits/words";
import { useEffect, useState } from "react";
import { statusOf } from "../api/errors.ts";
import type { Deciding } from "../review/decision-dialog.tsx";
import { Overtaken } from "../review/overtaken.tsx";
import { actionFor, Confirmation } from "./confirmation.tsx";
import { editListOf } from "./edit-list.ts";
import "./editor.css";
import { Sheet } from "./sheet.tsx";
import { Stops } from "./stops.tsx";
import { Tally } from "./tally.tsx";
import { useEdits } from "./use-edits.ts";
import { usePreview } from "./use-preview.ts";

interface EditorProps extends Deciding {
  /** The approval for which it opened, and that one's draft. */
  opened: Deciding["approval"];
  draft: Plan;
  onClose: () => void;
  onDecided: () => void;
}

type Confirming = { preview: Preview; action: "amend" | "revise" };

/** Edits a draft by hand. Nothing is decided until the confirmation at its end. */
export function Editor({ opened, draft, onClose, onDecided, ...deciding }: EditorProps) {
  const { approval, reload } = deciding;
  const { edits, setEdits, forget } = useEdits(opened);
  const isWaiting = approval.id === opened.id && approval.status === "pending";
  const previewing = usePreview(opened.id, isWaiting ? edits : []);
  const [confirming, setConfirming] = useState<Confirming>();
  // A preview can be the first to learn that the draft has closed.
  const hasClosed = statusOf(previewing.error) === 409;
  useEffect(() => {
    if (hasClosed) void reload();
  }, [hasClosed, reload]);

  const { current: preview, latest } = previewing;
  const list = editListOf(draft, edits, setEdits);
  const workspace = { draft, shown: latest?.plan ?? draft, preview, list };
  const action = preview && actionFor(approval, preview);
  const onContinue = preview && action ? () => setConfirming({ preview, action }) : undefined;
  const unsent = {
    action: "amend" as const,
    feedback: "",
    edits: edits.map(describeEdit),
    revision: opened.revision,
  };
  return (
    <>
      {isWaiting && (
        <Sheet title="Edit the draft" onClose={onClose}>
          <div className="editor-trip">
            <Stops workspace={workspace} />
          </div>
          <Tally workspace={workspace} previewing={previewing} onContinue={onContinue} />
        </Sheet>
      )}
      {!isWaiting && !confirming && (
        <Overtaken audit={approval.audit} unsent={unsent} onClose={onClose} />
      )}
      {confirming && (
        <Confirmation
          {...deciding}
          {...confirming}
          draft={draft}
          edits={edits}
          onClose={isWaiting ? () => setConfirming(undefined) : onClose}
          onDecided={() => {
            onDecided();
            forget();
          }}
        />
      )}
    </>
  );
}
