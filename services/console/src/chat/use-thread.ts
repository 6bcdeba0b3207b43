import { TextDelta, type Thread } from "@tripmate/contracts";
import { useReducer } from "react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { useEvents } from "../api/use-events.ts";
import { applyDelta, NOTHING_STREAMED } from "./streamed-text.ts";

/** A thread as the server last gave it, and the text that has streamed in since. */
export function useThread(id: string) {
  const client = useClient();
  const [streamed, hear] = useReducer(applyDelta, NOTHING_STREAMED);
  const resource = useSWR<Thread, unknown>(["thread", id], () =>
    client.call("getThread", { params: { id } }),
  );
  useEvents({
    enabled: resource.data?.status === "running",
    open: (options) => client.streamThread(id, options),
    absorb({ type, data }) {
      if (type === "message.delta") hear(TextDelta.parse(data));
      return type === "message.delta";
    },
    reload: () => resource.mutate(),
  });
  return { resource, streamed };
}
