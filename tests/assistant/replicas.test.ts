import { startModel } from "@tripmate/testing/model";
import { expect, it, onTestFinished } from "vitest";
import { startFleet } from "../harness/index.ts";
import { openThread } from "./chat.fixture.ts";

it("ends each turn once and in order while posts and cancels race on two replicas", async () => {
  const model = await startModel({
    handler: ({ body }) => ({ content: `re ${body.messages.at(-1).content}` }),
  });
  const fleet = await startFleet({
    services: ["gateway", "assistant"],
    replicas: { assistant: 2 },
    env: model.env,
  });
  onTestFinished(() => fleet.close().finally(() => model.close()));
  const thread = await openThread(fleet.client);
  const cancel = () => fleet.client.call("cancelTurn", { params: thread.params });

  for (let wave = 0; wave < 4; wave += 1) {
    await Promise.all([thread.post(`a${wave}`), cancel(), thread.post(`b${wave}`), cancel()]);
  }
  await thread.post("last");

  const { messages } = await thread.idle();
  const asked = messages.filter(({ role }) => role === "user");
  const answers = messages.filter(({ role, status }) => role !== "user" && status === "completed");
  const completed = asked.filter(({ status }) => status === "completed");
  expect(asked).toHaveLength(9);
  expect(answers.map(({ content }) => content)).toEqual(
    completed.map(({ content }) => `re ${content}`),
  );
  expect(answers.at(-1).content).toBe("re last");

  const seen = [];
  for await (const { type, data } of fleet.client.streamThread(thread.id)) {
    if (type.startsWith("turn.")) seen.push([type, data.turn]);
    if (type === "turn.completed" && data.turn === asked.length) break;
  }
  const expected = asked.flatMap(({ turn, status }) => [
    ["turn.started", turn],
    [`turn.${status}`, turn],
  ]);
  expect(seen).toEqual(expected);
});
