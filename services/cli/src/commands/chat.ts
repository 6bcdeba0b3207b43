import type { TripMateClient } from "@tripmate/client";
import { messageOf, type Env } from "@tripmate/platform";
import { attacherFor, type Attach } from "../chatting/attach.ts";
import { pathIn, readLines } from "../chatting/lines.ts";
import { converse } from "../chatting/turn.ts";
import { EXIT } from "../exit.ts";
import { withFleet } from "../fleet/client.ts";
import { say } from "../terminal/text.ts";

export interface ChatOptions {
  readonly thread?: string;
  readonly attach?: string[];
}

const HELP =
  "Type a message. /attach FILE adds a document, Ctrl-C cancels an answer, /exit leaves.";
const ATTACH = /^\/attach(\s+|$)/;

/** Answers each line of stdin, typed or piped. False if a piped one went unanswered. */
async function chatByLine(client: TripMateClient, id: string, attach: Attach): Promise<boolean> {
  let allAnswered = true;
  if (process.stdin.isTTY) say(HELP);
  for await (const line of readLines()) {
    if (line === "/exit" || line === "/quit") break;
    try {
      if (ATTACH.test(line)) await attach(pathIn(line.replace(ATTACH, "")));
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
    const attach = attacherFor(client, id);
    for (const path of options.attach ?? []) await attach(path);
    const answered = await (message
      ? converse(client, id, message)
      : chatByLine(client, id, attach));
    return answered ? EXIT.ok : EXIT.failed;
  } finally {
    process.stdin.destroy();
  }
}

export function chat(message: string, options: ChatOptions, env: Env): Promise<number> {
  return withFleet(env, ({ client }) => chatWith(client, message, options), { without: [] });
}
