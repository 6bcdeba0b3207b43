import type { AgentName, Brief, TripConstraints, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { tidy } from "@tripmate/travel/parse/text";
import { assembleBrief } from "../brief/assemble.ts";
import { buildBrief, type BriefTools } from "../brief/brief.ts";
import { limitsPassed } from "../brief/limits.ts";
import { guardByModel, guardByRules } from "../guard/index.ts";
import { withdraw } from "../reading/assumptions.ts";
import { looksEnglish } from "../reading/language.ts";
import { constraintsOf } from "../reading/reading.ts";
import { affectedAgents } from "./affected.ts";
import { applyFeedback } from "./apply.ts";
import { describeChanges } from "./changes.ts";
import { openDraft, type Draft } from "./draft.ts";
import { translate } from "./translate.ts";

export interface FeedbackInput {
  state: TripState;
  tools: BriefTools;
  model?: Model | undefined;
}

export type FeedbackResult =
  | { outcome: "refused" | "unclear"; notice: string }
  | {
      outcome: "applied";
      trip_constraints: TripConstraints;
      brief: Brief;
      /** One sentence for each change, then one for each part that could not be applied. */
      changes: string[];
      /** The agents whose findings are now out of date, in AGENT_ORDER. */
      affected: AgentName[];
    };

const LONGEST_QUOTE = 300;
const ADVICE =
  "Name a length, dates, a budget, travellers, a place, a sight or a hotel, " +
  'as in "make it 5 days".';

function unclear(...reasons: string[]): FeedbackResult {
  return {
    outcome: "unclear",
    notice: ["The feedback could not be applied.", ...reasons].join(" "),
  };
}

/** Why the edited trip cannot be planned at all. */
function obstaclesTo({ reading, visits, days, brief, state }: Draft): string[] {
  const obstacles = limitsPassed(reading);
  if (brief.stops.length > 0 && visits.length === 0) {
    obstacles.push("That would leave no destination. Name one to go to instead.");
  }
  const tighter =
    days < brief.days ||
    reading.destinations.length > (state.trip_constraints?.destinations.length ?? 0);
  if (brief.kind === "itinerary" && visits.length > days && tighter) {
    obstacles.push(
      `${visits.length} stops need at least ${visits.length} days. Drop a stop or add days.`,
    );
  }
  return obstacles;
}

/** An answer turns into a trip once the feedback gives it the place or length that it lacked. */
function briefFor(draft: Draft, tools: BriefTools): Promise<Brief> {
  const { reading, visits, days, travellers, brief, state } = draft;
  if (brief.kind === "itinerary") {
    return assembleBrief(reading, { kind: "itinerary", visits, days, travellers }, tools);
  }
  const wantsItinerary =
    brief.stops.length === 0 ||
    brief.gaps.length > 0 ||
    reading.days !== state.trip_constraints?.days;
  const assumptions = withdraw(reading.assumptions, ["Stops"]);
  return buildBrief(
    { ...reading, assumptions },
    { query: state.request.query, wantsItinerary },
    tools,
  );
}

/**
 * Guards the last decision's feedback and applies it to the constraints and the brief. What no
 * rule can apply becomes a note for the model or, without one, is reported back.
 */
export async function readFeedback({
  state,
  tools,
  model,
}: FeedbackInput): Promise<FeedbackResult> {
  const written = state.decision?.feedback ?? "";
  const text = tidy(written);
  if (!text || !state.trip_constraints || !state.brief) return unclear(ADVICE);
  const options = { kind: "feedback" } as const;
  const guardrail = model
    ? await guardByModel(model, written, options)
    : guardByRules(written, options);
  if (!guardrail.allowed) {
    return { outcome: "refused", notice: `The feedback was refused. ${guardrail.reason}` };
  }

  const before = { trip_constraints: state.trip_constraints, brief: state.brief };
  const draft = await openDraft(state, before.trip_constraints, before.brief, tools);
  const english = model && !looksEnglish(text) ? await translate(model, text) : null;
  const leftOver = await applyFeedback(draft, english ?? text, tools);
  const obstacles = obstaclesTo(draft);
  if (obstacles.length > 0) return unclear(...obstacles);

  const { wishes } = draft.reading;
  const rest = leftOver.join("; ");
  if (rest && model && !wishes.notes.includes(rest)) wishes.notes.push(rest);
  const unread =
    rest && !model ? [`Without a model, "${rest.slice(0, LONGEST_QUOTE)}" is not understood.`] : [];
  const problems = [...draft.problems, ...unread];

  const after = {
    trip_constraints: constraintsOf(draft.reading),
    brief: await briefFor(draft, tools),
  };
  const sections = draft.needed.map(
    (agent) => `The plan now has the ${agent.replace("_", " ")}'s findings.`,
  );
  const changes = [...describeChanges(before, after), ...sections];
  if (changes.length === 0) {
    return problems.length > 0
      ? unclear(...problems, ...(unread.length > 0 ? [ADVICE] : []))
      : unclear("It asks for nothing that the draft does not have.");
  }
  return {
    outcome: "applied",
    ...after,
    changes: [...changes, ...problems.map((problem) => `Not applied: ${problem}`)],
    affected: affectedAgents(before, after, state, draft.needed),
  };
}
