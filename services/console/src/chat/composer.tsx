import { ATTACHMENT_ENDINGS, THREAD_LIMITS } from "@tripmate/contracts";
import { ArrowUp, FileText, Paperclip, Square, X } from "lucide-react";
import { useRef, type KeyboardEvent } from "react";
import { useTask } from "../api/use-task.ts";
import { useDraft, type Draft } from "../app/drafts.ts";
import { useSinglePress } from "../ui/double-press.ts";
import { isOver, LengthLimit } from "../ui/length-limit.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

const draftNameOf = (threadId = "new") => `chat/${threadId}`;

interface ComposerProps {
  threadId?: string;
  /** Gives the id of the thread that took the message. */
  send: (draft: Draft) => Promise<string>;
  /** Given while there is an answer to stop. */
  stop?: (() => Promise<unknown>) | undefined;
}

/** Keeps its text and files until the server has accepted them. */
export function Composer({ threadId, send, stop }: ComposerProps) {
  const { draft, setText, setFiles, markSent } = useDraft(draftNameOf(threadId));
  const { text, files } = draft;
  const picker = useRef<HTMLInputElement>(null);
  const sending = useTask();
  const stopping = useTask();
  const onStopPress = useSinglePress(stopping.busy);
  const onFilePress = useSinglePress(sending.busy);
  const ready = text.trim() !== "" && !isOver(text, THREAD_LIMITS.messageLength);

  function submit() {
    if (!ready) return;
    stopping.clearError();
    sending.start(async () => markSent(draftNameOf(await send(draft))));
  }

  function removeFile(at: number) {
    sending.clearError();
    setFiles(files.toSpliced(at, 1));
  }

  function sendOnEnter(event: KeyboardEvent) {
    // While an input method is composing, Enter picks a word.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <div className="chat-dock">
      <ErrorNotice error={sending.error ?? stopping.error} />
      <div className="composer">
        <textarea
          aria-label="Message"
          placeholder="Ask anything"
          // On a touch screen that would raise the keyboard over the answer.
          autoFocus={matchMedia("(pointer: fine)").matches}
          rows={2}
          dir="auto"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={sendOnEnter}
        />
        <footer>
          <input
            ref={picker}
            type="file"
            hidden
            multiple
            accept={ATTACHMENT_ENDINGS.join()}
            onChange={({ target }) => {
              setFiles([...files, ...Array.from(target.files ?? [])]);
              target.value = "";
            }}
          />
          <button
            className="icon-button"
            aria-label="Attach a file"
            title={`Attach a file: ${ATTACHMENT_ENDINGS.join(", ")}`}
            onClick={() => picker.current?.click()}
          >
            <Paperclip />
          </button>
          {files.map(({ name }, at) => (
            <button
              key={at}
              className="file"
              aria-label={`Remove ${name}`}
              {...onFilePress(() => removeFile(at))}
            >
              <FileText />
              {name}
              <X />
            </button>
          ))}
          <LengthLimit text={text} limit={THREAD_LIMITS.messageLength} />
          {stop && (
            <button className="button small" {...onStopPress(() => stopping.start(stop))}>
              <Square />
              Stop
            </button>
          )}
          <button
            className="button small primary"
            disabled={!ready}
            aria-busy={sending.busy}
            onClick={submit}
          >
            <ArrowUp />
            Send
          </button>
        </footer>
      </div>
    </div>
  );
}
