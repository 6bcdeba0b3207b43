import type { Brief, Requirement, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { AgentOffer, Setting } from "@tripmate/reading/statement";
import { locateEdits } from "@tripmate/travel/edits/locate";
import { allOf, withoutPolicy } from "@tripmate/travel/requirements";
import { constraintsOf } from "@tripmate/reading/constraints";
import { statementsOf } from "../apply/edits.ts";
import { applyStatements } from "../apply/index.ts";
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
      /** The quotes of the requirements that this decision gave. */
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

function settingOf(brief: Brief, { state, agents }: FeedbackInput): Setting {
  return {
    today: state.request.today,
    agents,
    requirements: withoutPolicy(brief.requirements),
    draft: { brief, plan: state.plan },
  };
}

function rebrief(draft: Brief, requirements: Requirement[], { state, tools }: FeedbackInput) {
  const { today, policy } = state.request;
  // An answer turns into a trip once the feedback gives it the place or length that it lacked.
  const makesATrip = requirements
    .filter((one) => !draft.requirements.includes(one))
    .some(({ kind }) => kind === "length" || (kind === "stop" && draft.stops.length === 0));
  const wants_trip = draft.wants_trip || makesATrip;
  const asked = { requirements, today, policy, language: draft.language, wants_trip };
  return buildBrief(asked, draft, tools);
}

async function withEdits(brief: Brief, input: FeedbackInput) {
  const { plan, findings, decision } = input.state;
  if (!plan || !decision?.edits) return brief;
  const drafted = { brief, plan, findings };
  const located = locateEdits(decision.edits, drafted);
  if ("faults" in located) return located;
  const statements = statementsOf(located.edits, drafted);
  return rebrief(brief, applyStatements(statements, "edit", settingOf(brief, input)), input);
}

async function withFeedback(brief: Brief, text: string, input: FeedbackInput): Promise<Brief> {
  const read = await understand({ text, source: "feedback" }, settingOf(brief, input), input);
  return rebrief(brief, read.requirements, input);
}

/** Applies the last decision's edits, then guards and reads its feedback, and makes the brief again. */
export async function reviseTrip(input: FeedbackInput): Promise<Revision> {
  const { state, model } = input;
  const { brief: draft, trip_constraints } = state;
  const { feedback: text, edits } = state.decision ?? {};
  if ((!text && !edits) || !draft || !trip_constraints) return returned(ADVICE);
  const guardrail = text ? await guardRemark(text, model) : null;
  if (guardrail && !guardrail.allowed) {
    const refused = `The feedback was refused${edits ? ", and the edits with it" : ""}.`;
    return { outcome: "returned", notice: `${refused} ${guardrail.reason}` };
  }

  const edited = await withEdits(draft, input);
  if ("faults" in edited) return returned(...edited.faults.map(({ detail }) => detail));
  const brief = text ? await withFeedback(edited, text, input) : edited;
  const requirements = withoutPolicy(brief.requirements);
  const added = requirements.filter((one) => !draft.requirements.includes(one));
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
