import { Action, MAX_FEEDBACK_LENGTH, type Approval } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { Dialog } from "../ui/dialog.tsx";
import { isOver, LengthLimit } from "../ui/length-limit.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { When } from "../ui/time.tsx";
import { ACTIONS, wordingOf } from "./actions.ts";
import { permittedActions } from "./permission.tsx";

function DecisionBar(props: { approval: Approval; onChoose: (action: Action) => void }) {
  const { expires_at } = props.approval;
  const permitted = permittedActions(props.approval);
  const offered = Action.options.filter((action) => permitted.includes(action)).toReversed();
  if (offered.length === 0) return null;
  return (
    <section className="decision-bar" aria-label="Your decision">
      <p>
        <strong>Your decision</strong> is due <When at={expires_at} ahead />
      </p>
      <div>
        {offered.map((action) => {
          const { name, icon: Icon } = ACTIONS[action];
          const className = action === "approve" ? "button primary" : "button";
          return (
            <button key={action} className={className} onClick={() => props.onChoose(action)}>
              <Icon />
              {name}
            </button>
          );
        })}
      </div>
    </section>
  );
}

interface DecisionProps {
  approval: Approval;
  /** Who decides, or null on a shared link, whose holder is asked for a name. */
  decider: string | null;
  reload: () => Promise<unknown>;
}

/** The bar and its dialog. What was typed outlasts a closed dialog and a refusal. */
export function Decision({ approval, decider, reload }: DecisionProps) {
  const client = useClient();
  const task = useTask();
  const [action, setAction] = useState<Action | null>(null);
  const [feedback, setFeedback] = useState("");
  const [actor, setActor] = useState("");
  const wording = action && wordingOf(action, approval);
  const failures = approval.failed_checks.length;

  async function decide(chosen: Action) {
    await client.decide(approval.id, { action: chosen, feedback, actor }).finally(reload);
    setAction(null);
    scrollTo({ top: 0 });
  }

  function choose(chosen: Action) {
    task.clearError();
    setAction(chosen);
  }

  return (
    <>
      {approval.status === "pending" && <DecisionBar approval={approval} onChoose={choose} />}
      {wording && (
        <Dialog
          title={wording.question}
          onClose={() => setAction(null)}
          onSubmit={() => task.start(() => decide(action))}
          confirm={
            <button
              className={`button ${wording.style}`}
              aria-busy={task.busy}
              disabled={isOver(feedback, MAX_FEEDBACK_LENGTH)}
            >
              {wording.confirm}
            </button>
          }
        >
          <p className="muted">{wording.consequence}</p>
          {action === "approve" && failures > 0 && (
            <Notice tone="warn" title={`This draft has ${counted(failures, "failed check")}.`} />
          )}
          <label className="field">
            {wording.prompt ?? "Comment (optional)"}
            <textarea
              rows={wording.prompt ? 3 : 2}
              dir="auto"
              required={wording.prompt !== undefined}
              placeholder={wording.example}
              value={feedback}
              onChange={(event) => setFeedback(event.target.value)}
            />
          </label>
          <LengthLimit text={feedback} limit={MAX_FEEDBACK_LENGTH} />
          {decider === null ? (
            <label className="field">
              Your name (optional)
              <input
                autoComplete="name"
                value={actor}
                onChange={(event) => setActor(event.target.value)}
              />
            </label>
          ) : (
            <p className="fine-print">
              Recorded as <bdi>{decider}</bdi>.
            </p>
          )}
          <ErrorNotice error={task.error} />
        </Dialog>
      )}
    </>
  );
}
