// What the edits come to. The total and the verdict stay in view, and a phone folds the rest away.
import type { Preview } from "@tripmate/contracts";
import { targetOf } from "@tripmate/travel/edits/parts";
import { asChange, describeEdit } from "@tripmate/travel/edits/words";
import { whatIsWrong } from "@tripmate/travel/render/requirements";
import { counted } from "@tripmate/travel/render/text";
import { ChevronUp, Undo2 } from "lucide-react";
import { useId, useState } from "react";
import { describeError, isRefusal } from "../api/errors.ts";
import { Verdict } from "../plan/verdict.tsx";
import { useSinglePress } from "../ui/double-press.ts";
import { Notice } from "../ui/notice.tsx";
import { Total } from "./total.tsx";
import type { Previewing } from "./use-preview.ts";
import { faultOf, type Workspace } from "./workspace.ts";

function EditsMade({ workspace }: { workspace: Workspace }) {
  const { edits, undo } = workspace.list;
  // The next edit's button takes the place of the one that was pressed.
  const pressed = useSinglePress();
  if (edits.length === 0) return <p className="muted">None yet.</p>;
  return (
    <ul aria-label="Your edits">
      {edits.map((edit) => {
        const [words, fault] = [describeEdit(edit), faultOf(edit, workspace)];
        return (
          <li key={targetOf(edit)} className="edit-made">
            <span dir="auto">
              {words} {fault && <span className="field-error">{fault}</span>}
            </span>
            <button
              className="row-button"
              aria-label={`Undo: ${words}`}
              {...pressed(() => undo(edit))}
            >
              <Undo2 />
              Undo
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function Sentences({ title, sentences }: { title: string; sentences: string[] }) {
  if (sentences.length === 0) return null;
  return (
    <div>
      <h4>{title}</h4>
      <ul className="bullets">
        {sentences.map((sentence, at) => (
          <li key={at} dir="auto">
            {sentence}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The changes that are not the edits themselves, nor the total. */
export function consequencesOf({ plan, edits }: Preview): string[] {
  const own = edits.map(({ quote }) => asChange(quote));
  return (plan?.changes ?? []).filter(
    (change) => !own.includes(change) && !change.startsWith("The total goes"),
  );
}

function Findings({ workspace: { draft, preview, list } }: { workspace: Workspace }) {
  const plan = list.edits.length === 0 ? draft : preview?.plan;
  if (!plan) return null;
  const wrong = whatIsWrong(plan, list.edits.map(describeEdit));
  return (
    <>
      <Sentences title="What is wrong" sentences={wrong} />
      <Sentences title="What else changes" sentences={preview ? consequencesOf(preview) : []} />
    </>
  );
}

interface TallyProps {
  workspace: Workspace;
  previewing: Previewing;
  /** Absent while the edits cannot be sent. */
  onContinue: (() => void) | undefined;
}

function Standing({ workspace: { draft, list }, previewing }: Omit<TallyProps, "onContinue">) {
  const { current, error, retry } = previewing;
  if (error) {
    return (
      <Notice tone="bad" title={describeError(error).replaceAll(/edits(\.\d+)?: /g, "")}>
        {!isRefusal(error) && (
          <button className="button" onClick={retry}>
            Try again
          </button>
        )}
      </Notice>
    );
  }
  if (list.edits.length > 0 && !current) {
    return (
      <div className="edit-standing" aria-busy="true">
        <p className="edit-total muted">Working out the new total…</p>
        <p className="verdict plain">Checking…</p>
      </div>
    );
  }
  if (current && !current.plan) return <Notice tone="warn" title={current.notice ?? ""} />;
  return (
    <div className="edit-standing">
      <Total draft={draft} preview={current} />
      <Verdict plan={current?.plan ?? draft} />
    </div>
  );
}

export function Tally({ onContinue, ...props }: TallyProps) {
  const { workspace } = props;
  const [isUnfolded, setUnfolded] = useState(false);
  const details = useId();
  return (
    <section className="tally" aria-label="What your edits come to">
      <div
        id={details}
        className={isUnfolded ? "tally-details unfolded" : "tally-details"}
        tabIndex={0}
        role="group"
        aria-label="Details"
      >
        <div>
          <h3 tabIndex={-1}>Your edits</h3>
          <EditsMade workspace={workspace} />
        </div>
        <Findings workspace={workspace} />
      </div>
      <div role="status">
        <Standing {...props} />
      </div>
      <div className="tally-buttons">
        <button
          className="button fold"
          aria-expanded={isUnfolded}
          aria-controls={details}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <ChevronUp />
          {counted(workspace.list.edits.length, "edit")}
        </button>
        <button className="button primary" aria-disabled={!onContinue} onClick={onContinue}>
          Continue
        </button>
      </div>
    </section>
  );
}
