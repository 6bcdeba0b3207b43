import { UnreadableReply, type Model } from "@tripmate/models";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { tidy } from "@tripmate/travel/parse/text";
import { z } from "zod";

const Translation = z.object({ english: z.string() });

const numbersIn = (text: string) =>
  findAmounts(text)
    .filter(({ written }) => /\d/.test(written))
    .map(({ value }) => value);

/** The feedback in English, for the rules. Null if the reply is unreadable or changes a number. */
export async function translate(model: Model, feedback: string): Promise<string | null> {
  try {
    const reply = await model.ask({
      name: "feedback",
      instructions:
        "Translate this remark on a trip plan into plain English. " +
        "Keep numbers as digits, and add nothing.",
      data: { feedback },
      schema: Translation,
      maxOutputTokens: 400,
    });
    const english = tidy(reply.english);
    const [given, translated] = [numbersIn(feedback), numbersIn(english)];
    return english && given.every((number) => translated.includes(number)) ? english : null;
  } catch (error) {
    if (error instanceof UnreadableReply) return null;
    throw error;
  }
}
