import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import type { TripMateClient } from "@tripmate/client";
import { messageOf, type Env } from "@tripmate/platform";
import { pathIn, readLines } from "../chatting/lines.ts";
import { converse } from "../chatting/turn.ts";
import { EXIT, UsageError } from "../exit.ts";
import { withFleet } from "../fleet/client.ts";
import { say } from "../terminal/text.ts";

export interface ChatOptions {
  readonly thread?: string;
  readonly attach?: string[];
}

const HELP =
  "Type a message. /attach FILE adds a document, Ctrl-C cancels an answer, /exit leaves.";
const ATTACH = /^\/attach(\s+|$)/;

async function attach(client: TripMateClient, id: string, path: string): Promise<void> {
  if (!path) throw new UsageError("Name the file, as in /attach sales.csv");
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

/** Answers each line of stdin, typed or piped. False if a piped one went unanswered. */
async function chatByLine(client: TripMateClient, id: string): Promise<boolean> {
  let allAnswered = true;
  if (process.stdin.isTTY) say(HELP);
  for await (const line of readLines()) {
    if (line === "/exit" || line === "/quit") break;
    try {
      if (ATTACH.test(line)) await attach(client, id, pathIn(line.replace(ATTACH, "")));
      else if (line && !(await converse(client, id, line))) allAnswered = false;
    } catch (error) {
      say(messageOf(error));
      allAnswered = false;
    }
  }
  return allAnswered || process.stdin.isTTY;
}

async function chatWith(client: TripMateClient, message: string, options: ChatOptions) {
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
  }
}

export function chat(message: string, options: ChatOptions, env: Env): Promise<number> {
  return withFleet(env, ({ client }) => chatWith(client, message, options), { without: [] });
}
