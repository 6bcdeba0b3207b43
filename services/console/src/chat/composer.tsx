import { ATTACHMENT_ENDINGS, ATTACHMENT_LIMITS, THREAD_LIMITS } from "@tripmate/contracts";
import { ArrowUp, FileText, Paperclip, Square, X } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { useTask } from "../api/use-task.ts";
import { isOver, LengthLimit } from "../ui/length-limit.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

export interface Draft {
  content: string;
  files: File[];
}

interface ComposerProps {
  send: (draft: Draft) => Promise<unknown>;
  /** Given while there is an answer to stop. */
  stop?: (() => Promise<unknown>) | undefined;
}

/** Said before the upload, since a browser loses the reply to one that the server cuts short. */
function refuseLargeFiles(files: File[]): void {
  const large = files.find(({ size }) => size > ATTACHMENT_LIMITS.bytes);
  const megabytes = ATTACHMENT_LIMITS.bytes / 1024 / 1024;
  if (large) throw new Error(`${large.name} is over the limit of ${megabytes} MB.`);
}

/** Keeps its text and files until the server has accepted them. */
export function Composer({ send, stop }: ComposerProps) {
  const [content, setContent] = useState("");
  const [files, setFiles] = useState<File[]>([]);
  const picker = useRef<HTMLInputElement>(null);
  const task = useTask();
  const ready = content.trim() !== "" && !isOver(content, THREAD_LIMITS.messageLength);

  function submit() {
    if (!ready) return;
    task.start(async () => {
      refuseLargeFiles(files);
      await send({ content, files });
      // Whatever was typed in the meantime is the start of the next message.
      setContent((now) => (now.startsWith(content) ? now.slice(content.length) : now));
      setFiles((now) => now.filter((file) => !files.includes(file)));
    });
  }

  function sendOnEnter(event: KeyboardEvent) {
    // While an input method is composing, Enter picks a word.
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <div className="chat-dock">
      <ErrorNotice error={task.error} />
      <div className="composer">
        <textarea
          aria-label="Message"
          placeholder="Ask anything"
          // On a touch screen that would raise the keyboard over the answer.
          autoFocus={matchMedia("(pointer: fine)").matches}
          rows={2}
          dir="auto"
          value={content}
          onChange={(event) => setContent(event.target.value)}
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
          {files.map((file, at) => (
            <button
              key={at}
              className="file"
              aria-label={`Remove ${file.name}`}
              onClick={() => setFiles(files.toSpliced(at, 1))}
            >
              <FileText />
              {file.name}
              <X />
            </button>
          ))}
          <LengthLimit text={content} limit={THREAD_LIMITS.messageLength} />
          {stop && (
            <button className="button small" onClick={() => task.start(stop)}>
              <Square />
              Stop
            </button>
          )}
          <button
            className="button small primary"
            disabled={!ready}
            aria-busy={task.busy}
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
