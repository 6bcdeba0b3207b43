import { fileURLToPath } from "node:url";
import type { TripMateClient } from "@tripmate/client";
import type { ApiEvent, Message } from "@tripmate/contracts";
import type { ModelRequest } from "@tripmate/testing/model";

/** The script of MCP's reference server. */
export const EVERYTHING = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"),
);

/** A model's reply that calls one tool. */
export const calling = (name: string, args: unknown = {}) => ({
  toolCalls: [{ name, arguments: args }],
});

export const offeredIn = ({ body }: ModelRequest) =>
  body.tools?.map((tool) => tool.function.name) ?? [];

/** A model that answers with the last thing that it was told. */
export const repeatLast = ({ body }: ModelRequest) => ({
  content: body.messages.at(-1)?.content ?? "",
});

export async function openThread(client: TripMateClient) {
  const { id } = await client.call("createThread");
  const params = { id };
  const idle = () => client.call("getThread", { params, query: { wait: 60 } });
  return {
    id,
    params,
    idle,
    post: (content: string) => client.call("sendMessage", { params, body: { content } }),
    attach: (name: string, bytes: string | Uint8Array) =>
      client.call("attach", { params, query: { name }, body: new Blob([bytes]) }),

    /** The turn's last message, with the events that led to it. */
    async ask(content: string): Promise<Partial<Message> & { events: ApiEvent[] }> {
      const events: ApiEvent[] = [];
      for await (const event of client.say(id, content)) events.push(event);
      return { ...(await idle()).messages.at(-1), events };
    },
  };
}
