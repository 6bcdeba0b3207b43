import type { Artifact, Message } from "@tripmate/contracts";
import { Notice } from "../ui/notice.tsx";
import { Markdown } from "./markdown.tsx";
import { Picture } from "./picture.tsx";
import { ToolActivity } from "./tool-activity.tsx";

interface TurnProps {
  question: Message;
  answer: Message | undefined;
  /** The answer so far, while it is being written. */
  streamed: string;
  /** Of the whole thread, since an answer may show an earlier picture again. */
  artifacts: Artifact[];
}

export function Turn({ question, answer, streamed, artifacts }: TurnProps) {
  const { status, error } = question;
  const text = (status === "running" && streamed) || (answer?.content ?? "");
  // A picture shows as soon as it is made, and stays if the answer never gets to it.
  const unplaced = answer?.artifacts.filter(({ url }) => !text.includes(`](${url})`)) ?? [];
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
      {text && <Markdown text={text} artifacts={artifacts} />}
      {unplaced.map(({ id }) => (
        <Picture key={id} id={id} alt="Picture" />
      ))}
      {status === "running" && <p className="working">Working</p>}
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
