import { MAX_ANSWER_LENGTH, type RunQuestion } from "@tripmate/contracts";
import { MessageCircleQuestion } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { useDraft } from "../app/drafts.ts";
import { useMe } from "../app/me.ts";
import { Card } from "../ui/card.tsx";
import { isOver, LengthLimit } from "../ui/length-limit.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { When } from "../ui/time.tsx";

interface QuestionProps {
  runId: string;
  question: RunQuestion;
  reload: () => Promise<unknown>;
}

function AnswerForm({ runId, question: { number, options }, reload }: QuestionProps) {
  const client = useClient();
  const task = useTask();
  const { draft, setText } = useDraft(`answer/${runId}/${number}`);
  const typed = draft.text;
  const ready = typed.trim() !== "" && !isOver(typed, MAX_ANSWER_LENGTH);
  const send = (text: string) =>
    task.start(() => client.answer(runId, text, { questionNumber: number }).then(reload));

  return (
    <>
      {options.length > 0 && (
        <div className="question-options" role="group" aria-label="Likely answers">
          {options.map((option, at) => (
            <button
              key={at}
              className="button"
              dir="auto"
              aria-busy={task.busy}
              onClick={() => send(option)}
            >
              {option}
            </button>
          ))}
        </div>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (ready) send(typed);
        }}
      >
        <label className="field">
          {options.length > 0 ? "Or answer in your own words" : "Your answer"}
          <input dir="auto" value={typed} onChange={(event) => setText(event.target.value)} />
        </label>
        <button className="button primary" disabled={!ready} aria-busy={task.busy}>
          Answer
        </button>
      </form>
      <LengthLimit text={typed} limit={MAX_ANSWER_LENGTH} />
      <ErrorNotice error={task.error} />
    </>
  );
}

/** What a run that is awaiting input asks, and the ways to answer it. */
export function Question(props: QuestionProps) {
  const { text, expires_at } = props.question;
  const mayAnswer = useMe().may("submit");
  const due = (
    <p className="fine-print">
      Expires <When at={expires_at} ahead />
    </p>
  );
  return (
    <Card title="Before planning" icon={MessageCircleQuestion} aside={due}>
      <div className="question">
        <p className="question-text" dir="auto">
          {text}
        </p>
        {mayAnswer ? (
          <AnswerForm {...props} />
        ) : (
          <p className="muted">Whoever asked for the trip can answer.</p>
        )}
      </div>
    </Card>
  );
}
