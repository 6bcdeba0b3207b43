import type { TripMateClient } from "@tripmate/client/client";
import { Sparkles, Trash2 } from "lucide-react";
import { useRef } from "react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useTitle } from "../ui/use-title.ts";
import { Composer, type Draft } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";
import { ThreadList } from "./thread-list.tsx";
import { useThread } from "./use-thread.ts";

async function post(client: TripMateClient, id: string, { content, files }: Draft) {
  const params = { id };
  for (const body of files) {
    await client.call("attach", { params, query: { name: body.name }, body });
  }
  await client.call("sendMessage", { params, body: { content } });
}

function NewThread({ onChange }: { onChange: () => unknown }) {
  const client = useClient();
  // A second try after a refused attachment goes to the thread that the first one made.
  const made = useRef<string>(undefined);
  useTitle("Assistant");

  async function send(draft: Draft) {
    made.current ??= (await client.call("createThread")).id;
    await post(client, made.current, draft);
    location.assign(`#/chat/${made.current}`);
    onChange();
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
  const stop = () => client.call("cancelTurn", { params }).then(reload);

  async function remove() {
    await client.call("deleteThread", { params });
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
            <Conversation thread={thread} streamed={streamed} />
          </>
        )}
      </Loaded>
      <Composer
        send={(draft) => post(client, id, draft).then(reload)}
        stop={resource.data?.status === "running" ? stop : undefined}
      />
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
