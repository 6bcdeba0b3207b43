import { expect, inject, it, onTestFinished } from "vitest";
import { openThread } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";

it("holds a conversation, streaming each answer and carrying the history forward", async () => {
  const fleet = await startFleet({ services: ["gateway", "assistant"], env: inject("liveModel") });
  onTestFinished(() => fleet.close());
  const thread = await openThread(fleet.client);

  const greeting = await thread.ask("Hello! My name is Noor. Greet me in one sentence.");
  expect(greeting).toMatchObject({ role: "assistant", status: "completed" });
  expect(greeting.events.map(({ type }) => type)).toContain("message.delta");

  const recalled = await thread.ask("What is my name?");
  expect(recalled).toMatchObject({ role: "assistant", status: "completed" });
  expect(recalled.content).toMatch(/Noor/);
});
