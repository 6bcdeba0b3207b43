import { briefOf, teamOf } from "@tripmate/agent";
import type { InputQuestion, TripState } from "@tripmate/contracts";
import { buildBrief } from "@tripmate/understanding/brief/brief";
import { chooseByModel, chooseByRules } from "./selection.ts";
import { fold, hasPhrase } from "@tripmate/travel/parse/text";
import { withoutPolicy } from "@tripmate/travel/requirements";
import { guardRemark } from "@tripmate/understanding/guard/index";
import { understand } from "@tripmate/understanding/understand";
import type { SupervisorInput } from "./input.ts";
import { blocked, proceed } from "./outcome.ts";

const POINTING = /\b(?:the|one|in|i|we|mean|meant|please|it|is|s)\b/g;

/** "Maine", or "the one in Maine", stands for the only option that has those words. */
function optionMeant(answer: string, { options }: InputQuestion): string | undefined {
  const words = fold(answer).replace(POINTING, "").trim();
  const [option, second] = options.filter((one) => words !== "" && hasPhrase(one, words));
  return second === undefined ? option : undefined;
}

/** Guards the submitter's answer and reads it as feedback on what was understood so far. */
export async function takeAnswer(
  input: SupervisorInput,
  question: InputQuestion,
): Promise<Partial<TripState>> {
  const { state, tools, model } = input;
  const answer = state.answers.at(-1) ?? "";
  const guardrail = await guardRemark(answer, model);
  if (!guardrail.allowed) return blocked(guardrail);

  const { today, policy } = state.request;
  const earlier = briefOf(state);
  const text = optionMeant(answer, question) ?? answer;
  const team = teamOf(input);
  const setting = {
    today,
    agents: team,
    requirements: withoutPolicy(earlier.requirements),
    draft: null,
  };
  const { requirements } = await understand({ text, source: "answer" }, setting, input);
  const brief = await buildBrief(
    { requirements, today, policy, wants_trip: true, language: earlier.language },
    null,
    tools,
  );
  // With no place, there was nothing yet to choose agents for.
  const chosen = { agents: state.selected_agents, reasoning: state.supervisor_reasoning ?? "" };
  const choice =
    earlier.stops.length > 0
      ? chooseByModel(team, brief, chosen)
      : chooseByRules(team, brief, true);
  return proceed({ team, brief, choice }, input);
}
