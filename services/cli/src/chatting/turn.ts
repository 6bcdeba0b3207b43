import { writeFile } from "node:fs/promises";
import type { TripMateClient } from "@tripmate/client";
import { TextDelta, type ApiEvent, type Artifact } from "@tripmate/contracts";
import { printable, say } from "../terminal/text.ts";

/** Prints the answer on stdout as it arrives, and the tools' activity on stderr. */
async function printTurn(
  events: AsyncIterable<ApiEvent>,
  onStart: (turn: number) => void,
): Promise<unknown> {
  let midLine = false;
  let turn: unknown;
  const endLine = () => {
    if (midLine) process.stdout.write("\n");
    midLine = false;
  };
  for await (const { type, data } of events) {
    turn = data["turn"];
    if (type === "turn.started") {
      onStart(Number(turn));
    } else if (type === "message.delta") {
      const { offset, text } = TextDelta.parse(data);
      if (offset === 0) endLine();
      process.stdout.write(printable(text));
      midLine = true;
    } else if (type === "tool.started") {
      endLine();
      say(`  · ${String(data["name"])}`);
    }
  }
  endLine();
  return turn;
}

/** A terminal cannot show a picture, and its URL needs a key. */
async function savePicture(client: TripMateClient, { id, media_type }: Artifact): Promise<void> {
  const name = `tripmate-${id.slice(-22)}.${media_type.replace("image/", "")}`;
  const file = name.replaceAll(/[^\w.-]/g, "-");
  const response = await client.fetch("getArtifact", { params: { id } });
  await writeFile(file, Buffer.from(await response.arrayBuffer()));
  say(`Saved the picture as ${file}`);
}

/** Sends one message and shows its answer, which Ctrl-C cancels. True if it was answered. */
export async function converse(
  client: TripMateClient,
  id: string,
  content: string,
): Promise<boolean> {
  const params = { id };
  // The turn's number comes with its first event.
  let onStart: (turn: number) => void = () => undefined;
  const started = new Promise<number>((resolve) => (onStart = resolve));
  const cancel = () => {
    started
      .then((turn) => client.call("cancelTurn", { params, query: { turn } }))
      .catch(() => undefined);
  };
  process.once("SIGINT", cancel);
  const turn = await printTurn(client.say(id, content), onStart).finally(() =>
    process.off("SIGINT", cancel),
  );

  const { messages } = await client.call("getThread", { params });
  const last = messages.findLast((message) => message.turn === turn);
  for (const artifact of last?.artifacts ?? []) await savePicture(client, artifact);
  if (last?.status !== "completed") say(last?.error?.message ?? "Cancelled.");
  return last?.status === "completed";
}
