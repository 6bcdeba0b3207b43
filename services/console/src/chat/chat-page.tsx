import { Sparkles, Trash2 } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { unlessGone } from "../api/errors.ts";
import { usePages } from "../api/use-pages.ts";
import type { Draft } from "../app/drafts.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useTitle } from "../ui/use-title.ts";
import { Attachments } from "./attachments.tsx";
import { Composer } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";
import { sendToNewThread, sendToThread } from "./sending.ts";
import { ThreadList } from "./thread-list.tsx";
import { useThread } from "./use-thread.ts";

function NewThread({ onChange }: { onChange: () => unknown }) {
  const client = useClient();
  useTitle("Assistant");

  async function send(draft: Draft) {
    const id = await sendToNewThread(client, draft).finally(() => void onChange());
    location.assign(`#/chat/${id}`);
    return id;
  }

  return (
    <div className="chat-main">
      <Empty icon={Sparkles} title="How can I help?" whole>
        <p>Ask a question, attach a file to have it analysed and charted, or start a trip.</p>
      </Empty>
      <Composer send={send} />
    </div>
  );
}

function OpenThread({ id, onChange }: { id: string; onChange: () => unknown }) {
  const client = useClient();
  const { resource, streamed } = useThread(id);
  const params = { id };
  const reload = () => resource.mutate();
  const turn = resource.data?.messages.find(({ status }) => status === "running")?.turn;
  const stop = () => client.call("cancelTurn", { params, query: { turn } }).then(reload);

  async function send(draft: Draft) {
    // A send that was cut off may have left a message or a file, which should show.
    await sendToThread(client, id, draft).finally(() => void reload());
    onChange();
    return id;
  }

  async function remove() {
    await client.call("deleteThread", { params }).catch(unlessGone);
    location.assign("#/chat");
    onChange();
  }

  return (
    <div className="chat-main">
      <Loaded resource={resource}>
        {(thread) => (
          <>
            <PageHeader title={thread.title ?? "Empty thread"}>
              <ConfirmButton
                label="Delete"
                icon={Trash2}
                question="Delete this thread?"
                consequence="Its messages, attachments and pictures are deleted for everyone."
                act={remove}
              />
            </PageHeader>
            <Attachments thread={thread} reload={reload} />
            <Conversation thread={thread} streamed={streamed} />
          </>
        )}
      </Loaded>
      <Composer threadId={id} send={send} stop={turn ? stop : undefined} />
    </div>
  );
}

export function ChatPage({ id }: { id: string | undefined }) {
  const client = useClient();
  const threads = usePages("threads", (cursor) =>
    client.call("listThreads", { query: { cursor } }),
  );
  return (
    <div className="chat">
      <ThreadList threads={threads} current={id} />
      {id ? (
        <OpenThread key={id} id={id} onChange={threads.mutate} />
      ) : (
        <NewThread onChange={threads.mutate} />
      )}
    </div>
  );
}
