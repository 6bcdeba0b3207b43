import {
  MAX_FEEDBACK_LENGTH,
  MAX_NAME_LENGTH,
  type Action,
  type Approval,
  type ResumeRequest,
} from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { useState, type ReactNode } from "react";
import { useClient } from "../api/connection.tsx";
import { fieldFaultOf } from "../api/errors.ts";
import { useTask } from "../api/use-task.ts";
import { useDraft } from "../app/drafts.ts";
import { Dialog } from "../ui/dialog.tsx";
import { lengthFaultOf } from "../ui/length-limit.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";
import { wordingOf, type Wording } from "./actions.ts";
import { Overtaken } from "./overtaken.tsx";

export interface Deciding {
  approval: Approval;
  /** Who decides, or null on a shared link, whose holder is asked for a name. */
  decider: string | null;
  reload: () => Promise<unknown>;
}

interface DecisionDialogProps extends Deciding {
  action: Action;
  /** More fields for the request. With any, the action needs no text. */
  extra?: Partial<ResumeRequest>;
  editsInWords?: string[];
  /** Replaces parts of the action's usual wording. */
  wording?: Partial<Wording>;
  onClose: () => void;
  /** Called instead of `onClose` once this decision has won. */
  onDecided: () => void;
  /** Set above the fields. */
  children?: ReactNode;
}

/** Feedback serves both of its actions, on any draft of the run. A comment serves only its own. */
function draftNameOf({ run_id }: Approval, action: Action, hasExtra: boolean): string {
  const isFeedback = action === "amend" || action === "revise";
  return `decision.${run_id}.${isFeedback && !hasExtra ? "feedback" : action}`;
}

/** The feedback that brought this draft back unchanged, which its advice asks for again. */
function returnedFeedbackOf({ audit, draft_hash }: Approval): string | null {
  const last = audit.findLast(({ type }) => type === "decided");
  const isReturned = last?.action !== "approve" && last?.draft_hash === draft_hash;
  return (isReturned && last.feedback) || null;
}

/** Confirms one action on the draft for which it opened. It ends if somebody else decides first. */
export function DecisionDialog(props: DecisionDialogProps) {
  const { approval, action, extra, decider, reload, onClose, onDecided, children } = props;
  const client = useClient();
  const task = useTask();
  const [opened] = useState(approval);
  const [wasTried, setTried] = useState(false);
  const text = useDraft(draftNameOf(opened, action, extra !== undefined));
  const name = useDraft("decider");
  const [feedback, actor] = [text.draft.text, decider === null ? name.draft.text : ""];

  const wording = { ...wordingOf(action, opened), ...props.wording };
  const prompt = extra ? undefined : wording.prompt;
  const isBlank = prompt !== undefined && !feedback.trim();
  const textFault = lengthFaultOf(feedback, MAX_FEEDBACK_LENGTH);
  const nameFault = lengthFaultOf(actor, MAX_NAME_LENGTH);
  const [refusedText, refusedName] = ["feedback", "actor"].map((field) =>
    fieldFaultOf(task.error, field),
  );
  const returned = action === "revise" || action === "amend" ? returnedFeedbackOf(opened) : null;
  const failures = opened.failed_checks.length;

  async function decide() {
    const body = { action, feedback, actor, ...extra };
    const params = { id: opened.id };
    const reply = await client.fetch("resume", { params, body }).finally(reload);
    // The same decision was there already, and may have been somebody else's.
    if (reply.headers.has("idempotent-replayed")) return;
    text.markSent();
    onDecided();
    scrollTo({ top: 0 });
  }

  function submit() {
    setTried(true);
    if (!isBlank && !textFault && !nameFault) task.start(decide);
  }

  const isClosed = approval.id !== opened.id || approval.status !== "pending";
  if (isClosed && !task.busy) {
    const unsent = { action, feedback, edits: props.editsInWords, revision: opened.revision };
    return <Overtaken audit={approval.audit} unsent={unsent} onClose={onClose} />;
  }
  return (
    <Dialog
      title={wording.question}
      onClose={onClose}
      onSubmit={submit}
      confirm={
        <button className={`button ${wording.style}`} aria-busy={task.busy}>
          {wording.confirm}
        </button>
      }
    >
      <p className="muted">{wording.consequence}</p>
      {action === "approve" && failures > 0 && (
        <Notice tone="warn" title={`This draft has ${counted(failures, "failed check")}.`} />
      )}
      {children}
      {!extra && (
        <TextField
          label={prompt ?? "Comment (optional)"}
          rows={prompt ? 3 : 2}
          required={prompt !== undefined}
          placeholder={wording.example}
          value={feedback}
          onChange={text.setText}
          fault={wasTried && isBlank ? wording.whenBlank : (textFault ?? refusedText)}
        />
      )}
      {returned && !extra && !feedback && (
        <button type="button" className="text-button" onClick={() => text.setText(returned)}>
          Use the last feedback
        </button>
      )}
      {decider === null ? (
        <TextField
          label="Your name (optional)"
          autoComplete="name"
          value={actor}
          onChange={name.setText}
          fault={nameFault ?? refusedName}
        />
      ) : (
        <p className="fine-print">
          Recorded as <bdi>{decider}</bdi>.
        </p>
      )}
      {!refusedText && !refusedName && <ErrorNotice error={task.error} />}
    </Dialog>
  );
}
