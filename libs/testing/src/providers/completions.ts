import { faultIn } from "../model-rules.ts";
import { ChatRequest, sendAnswer, type Accent } from "../model-wire.ts";
import { afterThinking, openAiError, type Endpoint, type Received } from "./provider.ts";

export const limitIn = ({ sent }: Received) => sent["max_tokens"] ?? sent["max_completion_tokens"];

/** Any server's chat completions: strict schemas, and a result for every call. */
export const PLAIN: Endpoint = {
  read: (sent) => ChatRequest.parse(sent),
  *refusals({ body }) {
    const message = faultIn(body);
    if (message) yield openAiError(400, { message });
  },
  answer: (response, { body }, answer, id) => sendAnswer(response, body, answer, id),
};

/** Chat completions with more rules, from a model that thinks. */
export function completions(refusals: Endpoint["refusals"], accent: Accent = {}): Endpoint {
  return {
    ...PLAIN,
    *refusals(request) {
      yield* refusals(request);
      yield* PLAIN.refusals(request);
    },
    answer(response, request, answer, id) {
      sendAnswer(response, request.body, afterThinking(answer, limitIn(request)), id, accent);
    },
  };
}
