import { z } from "zod";
import { InputQuestion } from "../question.ts";
import { prose, Timestamp } from "./route.ts";

export const MAX_ANSWER_LENGTH = 4000;

export const RunQuestion = InputQuestion.extend({
  number: z.int().describe("Its place among the run's questions, counted from 1"),
  expires_at: Timestamp.describe("When the run expires if nobody has answered"),
}).meta({ id: "Question", description: "Any text answers it; `options` are likely answers" });
export type RunQuestion = z.infer<typeof RunQuestion>;

export const AnswerRequest = z
  .strictObject({
    text: prose(MAX_ANSWER_LENGTH),
    question_number: z
      .int()
      .min(1)
      .nullish()
      .describe("The question's `number`, so that a repeat cannot answer the next question"),
  })
  .meta({ id: "AnswerRequest" });
export type AnswerRequest = z.infer<typeof AnswerRequest>;
