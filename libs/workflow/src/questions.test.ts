import { readPolicy } from "@tripmate/engine";
import { expect, test } from "vitest";
import { answerQuestion, expireQuestion } from "./questions.ts";

const DEADLINE = 60_000;
const at = (now) => ({ now, policy: readPolicy({}) });
const snapshot = {
  state: () => ({ answers: ["not sure"] }),
  run: {
    status: "awaiting_input",
    node: "human_input",
    steps: [{ node: "human_input", status: "waiting" }],
    meta: {
      options: { timeout_seconds: 50 },
      questions: [
        { number: 1, createdAt: 0, answer: "not sure" },
        { number: 2, createdAt: 10_000 },
      ],
    },
  },
};

test("each question gets the whole timeout", () => {
  expect(expireQuestion(snapshot, at(DEADLINE - 1))).toBeNull();
  expect(expireQuestion(snapshot, at(DEADLINE)).run.status).toBe("expired");
});

test("an answer joins the earlier ones, unless it is late and nothing has expired the run yet", () => {
  expect(answerQuestion(snapshot, { text: "Maine" }, at(DEADLINE - 1)).run).toMatchObject({
    node: "supervisor_agent",
    answer: { answers: ["not sure", "Maine"] },
  });
  const { run } = answerQuestion(snapshot, { text: "Maine" }, at(DEADLINE));
  expect([run.status, run.meta.questions[1].answer]).toEqual(["expired", undefined]);
});
