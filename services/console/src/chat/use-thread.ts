import { TextDelta, type Thread } from "@tripmate/contracts";
import { useReducer } from "react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { useEvents } from "../api/use-events.ts";
import { applyDelta, NOTHING_STREAMED } from "./streamed-text.ts";

/** No event says that a turn has begun to wait for a worker. */
const RUNNING_REFRESH_MS = 2000;

/** A thread as the server last gave it, and the text that has streamed in since. */
export function useThread(id: string) {
  const client = useClient();
  const [streamed, hear] = useReducer(applyDelta, NOTHING_STREAMED);
  const resource = useSWR<Thread, unknown>(
    ["thread", id],
    () => client.call("getThread", { params: { id } }),
    { refreshInterval: (thread) => (thread?.status === "running" ? RUNNING_REFRESH_MS : 0) },
  );
  useEvents({
    enabled: resource.data?.status === "running",
    open: (options) => client.streamThread(id, options),
    absorb({ type, data }) {
      if (type === "message.delta") hear(TextDelta.parse(data));
      return type === "message.delta" && !resource.data?.waiting;
    },
    reload: () => resource.mutate(),
  });
  return { resource, streamed };
}
