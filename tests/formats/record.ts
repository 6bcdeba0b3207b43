// `npm run record-format`: saves what this version stores, for every later version to resume.
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { tripModel } from "@tripmate/testing/trip-model";
import { format } from "oxfmt";
import { park } from "../approvals.fixture.ts";
import { calling, openThread } from "../assistant/chat.fixture.ts";
import { startFleet, type Fleet } from "../harness/index.ts";
import { dumpKeys } from "./dump.ts";
import { CURRENT_RECORDING, RECORDINGS, settingsAt, type Recording } from "./recording.ts";

/** Long past, so that a test which leans on today's date fails from the first. */
const CLOCK = "2026-01-05T12:00:00.000Z";
const DOCUMENT = { name: "wishes.md", text: "Window seats, and a café near the hotel." };
const QUERY = "Plan a 3-day trip to Lisbon from London in May for two under 5000 EUR";
/** Jobs are rebuilt from runs, and the rest is caches and counters. */
const EXPENDABLE = /^tripmate:(queue|tool|requests):/;

const file = join(RECORDINGS, CURRENT_RECORDING);
if (existsSync(file)) {
  console.error(`${file} exists, and a released recording never changes. Raise the format first.`);
  process.exit(1);
}

const [model, receiver] = await Promise.all([startModel({ handler: tripModel }), startReceiver()]);

async function record(fleet: Fleet): Promise<Recording> {
  const { client, store } = fleet;
  const url = receiver.on("/events", () => ({ status: 500 }));
  const endpoint = await client.call("createEndpoint", { body: { url } });
  const run = await park(client, { query: QUERY, external_id: "order-17", metadata: { desk: 4 } });
  await fleet.logs.waitFor(({ msg }) => msg === "webhook not delivered");

  const thread = await openThread(client);
  await thread.attach(DOCUMENT.name, DOCUMENT.text);
  model.script(calling("read_document", { name: DOCUMENT.name }), { content: "Window seats." });
  await thread.ask("Which seats do I like?");
  const idle = await thread.idle();

  await fleet.stop();
  const keys = (await store.redis.keys("*")).filter((key) => !EXPENDABLE.test(key));
  return {
    clock: CLOCK,
    api_key: fleet.key,
    receiver_url: receiver.url,
    endpoint_secret: endpoint.secret,
    document: DOCUMENT,
    run,
    thread: idle,
    keys: await dumpKeys(store.redis, keys),
  };
}

const fleet = await startFleet({
  env: {
    ...model.env,
    ...settingsAt(Date.parse(CLOCK)),
    TRIPMATE_WEBHOOK_ALLOW: receiver.host,
    TRIPMATE_WEBHOOK_RETRY_SECONDS: "600,600",
  },
});
try {
  const text = JSON.stringify(await record(fleet));
  await mkdir(RECORDINGS, { recursive: true });
  await writeFile(file, (await format(file, text)).code);
  console.log(file);
} finally {
  await fleet.close();
  await Promise.all([model.close(), receiver.close()]);
}
