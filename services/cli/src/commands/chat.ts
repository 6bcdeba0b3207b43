import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { TripMateClient } from "@tripmate/client";
import { messageOf, type Env } from "@tripmate/platform";
import { converse } from "../chatting/turn.ts";
import { EXIT, UsageError } from "../exit.ts";
import { reachFleet } from "../fleet/reach.ts";
import { say } from "../terminal/text.ts";

export interface ChatOptions {
  readonly thread?: string;
  readonly attach?: string[];
}

const HELP =
  "Type a message. /attach FILE adds a document, Ctrl-C cancels an answer, /exit leaves.";

async function attach(client: TripMateClient, id: string, path: string): Promise<void> {
  const body = await openAsBlob(path).catch(() => {
    throw new UsageError(`Cannot read ${path}`);
  });
  const { name } = await client.call("attach", {
    params: { id },
    query: { name: basename(path) },
    body,
  });
  say(`Attached ${name}`);
}

/** Answers each line of stdin, typed or piped. False if any went unanswered. */
async function chatByLine(client: TripMateClient, id: string): Promise<boolean> {
  const prompt = () => process.stdin.isTTY && process.stderr.write("\n> ");
  let allAnswered = true;
  if (process.stdin.isTTY) say(HELP);
  prompt();
  // The terminal does the line editing, so Ctrl-C stays a signal.
  for await (const typed of createInterface({ input: process.stdin, terminal: false })) {
    const line = typed.trim();
    if (line === "/exit" || line === "/quit") break;
    // A file dragged into a terminal arrives in quotes.
    const path = /^\/attach\s+(["']?)(.+)\1$/.exec(line)?.[2];
    try {
      if (path) await attach(client, id, path);
      else if (line && !(await converse(client, id, line))) allAnswered = false;
    } catch (error) {
      say(messageOf(error));
      allAnswered = false;
    }
    prompt();
  }
  return allAnswered;
}

export async function chat(message: string, options: ChatOptions, env: Env): Promise<number> {
  const fleet = await reachFleet(env, { without: [] });
  const client = new TripMateClient({ url: fleet.url, apiKey: fleet.key });
  try {
    const { id } = await (options.thread
      ? client.call("getThread", { params: { id: options.thread } })
      : client.call("createThread"));
    say(`To come back to this thread: tripmate chat --thread ${id}`);
    for (const path of options.attach ?? []) await attach(client, id, path);
    const answered = await (message ? converse(client, id, message) : chatByLine(client, id));
    return answered ? EXIT.ok : EXIT.failed;
  } finally {
    process.stdin.destroy();
    await fleet.close?.();
  }
}
