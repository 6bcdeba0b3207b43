import type { Message } from "@tripmate/contracts";
import { Notice } from "../ui/notice.tsx";
import { Markdown } from "./markdown.tsx";
import { ToolActivity } from "./tool-activity.tsx";

interface TurnProps {
  question: Message;
  answer: Message | undefined;
  /** The answer so far, while it is being written. */
  streamed: string;
  /** Whether the turn in progress is waiting for a worker. */
  waiting: boolean;
}

const WAITING = "Waiting for the assistant, which is busy or paused";

export function Turn({ question, answer, streamed, waiting }: TurnProps) {
  const { status, error } = question;
  const text = (status === "running" && streamed) || (answer?.content ?? "");
  const pictureIds = answer?.artifacts.map(({ id }) => id) ?? [];
  return (
    <li className="turn">
      <h2 className="visually-hidden">You</h2>
      <p className="said" dir="auto">
        {question.content}
      </p>
      <h2 className="visually-hidden">Assistant</h2>
      {answer?.tools.map((tool) => (
        <ToolActivity key={tool.id} tool={tool} />
      ))}
      {(text || pictureIds.length > 0) && <Markdown text={text} pictureIds={pictureIds} />}
      {status === "running" && <p className="working">{waiting ? WAITING : "Working"}</p>}
      {status === "queued" && <p className="working">Waiting its turn</p>}
      {status === "cancelled" && <p className="fine-print">Stopped.</p>}
      {error && (
        <Notice tone="bad" title="The assistant could not answer">
          <p>{error.message}</p>
        </Notice>
      )}
    </li>
  );
}
