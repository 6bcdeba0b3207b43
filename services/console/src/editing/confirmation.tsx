import type { Approval, Edit, Plan, Preview } from "@tripmate/contracts";
import { describeEdit } from "@tripmate/travel/edits/words";
import { counted } from "@tripmate/travel/render/text";
import type { Wording } from "../review/actions.ts";
import { DecisionDialog, type Deciding } from "../review/decision-dialog.tsx";
import { permittedActions } from "../review/permission.tsx";
import { Notice } from "../ui/notice.tsx";
import { consequencesOf } from "./tally.tsx";
import { Total } from "./total.tsx";

/** An amendment where one would do and is allowed, since only it is held to the preview. */
export function actionFor(approval: Approval, preview: Preview): "amend" | "revise" | undefined {
  const fitting = preview.plan ? (["amend", "revise"] as const) : (["revise"] as const);
  return fitting.find((action) => permittedActions(approval).includes(action));
}

function wordingOfAmendment({ outcome, next_stage }: Preview): Partial<Wording> {
  const stage = `the “${next_stage ?? ""}” stage`;
  if (outcome === "comes_back") {
    return {
      question: "Make this the new draft?",
      consequence: `Nothing is delivered yet. The edited plan comes back for approval${next_stage ? `, to ${stage}` : ""}.`,
      confirm: "Make the new draft",
    };
  }
  return {
    question: "Approve with these edits?",
    consequence:
      outcome === "delivered"
        ? "The edited plan is delivered with no further review. Nothing is booked."
        : `The edited plan goes on to ${stage}.`,
    confirm: "Approve with edits",
  };
}

const WORDING_OF_REVISION: Partial<Wording> = {
  question: "Ask for a new draft with these edits?",
  consequence:
    "The agents work your edits in, and a new draft comes back for approval. Its total may differ.",
};

interface ConfirmationProps extends Deciding {
  draft: Plan;
  edits: Edit[];
  preview: Preview;
  action: "amend" | "revise";
  onClose: () => void;
  onDecided: () => void;
}

/** Says what will follow from the edits, as their preview found it. */
export function Confirmation({ draft, edits, preview, ...props }: ConfirmationProps) {
  const isAmending = props.action === "amend";
  const inWords = edits.map(describeEdit);
  return (
    <DecisionDialog
      {...props}
      extra={isAmending ? { edits, preview_hash: preview.preview_hash } : { edits }}
      editsInWords={inWords}
      wording={isAmending ? wordingOfAmendment(preview) : WORDING_OF_REVISION}
    >
      {isAmending && preview.notice && <Notice tone="warn" title={preview.notice} />}
      {isAmending && !preview.notice && preview.failed_checks.length > 0 && (
        <Notice
          tone="warn"
          title={`The plan still has ${counted(preview.failed_checks.length, "failed check")}.`}
        />
      )}
      <ul className="bullets" aria-label="What changes">
        {inWords.map((words, at) => (
          <li key={at} dir="auto">
            {words}
          </li>
        ))}
      </ul>
      {consequencesOf(preview).length > 0 && (
        <p className="fine-print" dir="auto">
          {consequencesOf(preview).join(" ")}
        </p>
      )}
      {preview.plan && <Total draft={draft} preview={preview} />}
    </DecisionDialog>
  );
}
