import type { Brief, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { AgentOffer } from "@tripmate/reading/statement";
import { allOf, withoutPolicy } from "@tripmate/travel/requirements";
import { constraintsOf } from "@tripmate/reading/constraints";
import { guardRemark } from "../guard/index.ts";
import { outlineOf } from "@tripmate/reading/outline";
import { understand } from "../understand.ts";
import { buildBrief, type BriefTools } from "../brief/brief.ts";
import { limitsPassed } from "../brief/gaps.ts";
import { describeChanges, type Version } from "./changes.ts";

interface FeedbackInput {
  state: TripState;
  tools: BriefTools;
  model?: Model | undefined;
  agents: readonly AgentOffer[];
}

export type Revision =
  | { outcome: "returned"; notice: string }
  | (Version & {
      outcome: "applied";
      before: Version;
      /** One sentence for each change, then one for each part that could not be applied. */
      changes: string[];
      /** The quotes of the requirements that this feedback gave. */
      quotes: string[];
    });

const LONGEST_QUOTE = 300;
const ADVICE =
  'Name a length, dates, a budget, travellers, a place, a sight or a hotel, as in "make it 5 days".';

function returned(...reasons: string[]): Revision {
  return {
    outcome: "returned",
    notice: ["The feedback could not be applied.", ...reasons].join(" "),
  };
}

/** Why the revised trip cannot be planned at all. */
function obstaclesTo(brief: Brief, draft: Brief): string[] {
  const passed = limitsPassed(outlineOf(brief.requirements));
  if (passed.length > 0) return passed;
  if (draft.stops.length > 0 && brief.stops.length === 0) {
    return ["That would leave no destination. Name one to go to instead."];
  }
  const crowded = brief.gaps.filter(
    (gap) => gap.startsWith("Each stop needs") && !draft.gaps.includes(gap),
  );
  return crowded.map((gap) => `${gap} Drop a stop or add days.`);
}

function notApplied({ requirements }: Brief): string[] {
  const quoted = (quote: string) => `"${Array.from(quote).slice(0, LONGEST_QUOTE).join("")}"`;
  const own = requirements.filter(({ source }) => source === "feedback");
  return [
    ...allOf(own, "other").map(({ quote, reason }) => `${quoted(quote)}: ${reason}`),
    ...allOf(own, "question").map(
      ({ quote }) => `${quoted(quote)}: A question is not handled here.`,
    ),
  ];
}

/** Guards the last decision's feedback, reads it, and makes the brief again. */
export async function reviseTrip({
  state,
  tools,
  model,
  agents,
}: FeedbackInput): Promise<Revision> {
  const {
    brief: draft,
    trip_constraints,
    plan,
    request: { today, policy },
  } = state;
  const text = state.decision?.feedback;
  if (!text || !draft || !trip_constraints) return returned(ADVICE);
  const guardrail = await guardRemark(text, model);
  if (!guardrail.allowed) {
    return { outcome: "returned", notice: `The feedback was refused. ${guardrail.reason}` };
  }

  const setting = {
    today,
    agents,
    requirements: withoutPolicy(draft.requirements),
    draft: { brief: draft, plan },
  };
  const { requirements } = await understand({ text, source: "feedback" }, setting, {
    tools,
    model,
  });
  const added = requirements.filter((one) => !draft.requirements.includes(one));
  // An answer turns into a trip once the feedback gives it the place or length that it lacked.
  const makesATrip = added.some(
    ({ kind }) => kind === "length" || (kind === "stop" && draft.stops.length === 0),
  );
  const asked = {
    requirements,
    today,
    policy,
    language: draft.language,
    wants_trip: draft.wants_trip || makesATrip,
  };
  const brief = await buildBrief(asked, draft, tools);
  const obstacles = obstaclesTo(brief, draft);
  if (obstacles.length > 0) return returned(...obstacles);

  const before = { trip_constraints, brief: draft };
  const after = { trip_constraints: constraintsOf(requirements), brief };
  const changes = describeChanges(before, after, state);
  const problems = notApplied(brief);
  if (changes.length === 0) {
    if (problems.length > 0) return returned(...problems, ADVICE);
    return {
      outcome: "returned",
      notice: "Nothing was changed: the feedback asks for nothing that the draft does not have.",
    };
  }
  return {
    outcome: "applied",
    ...after,
    before,
    changes: [...changes, ...problems.map((problem) => `Not applied: ${problem}`)],
    quotes: added.map(({ quote }) => quote),
  };
}
