// What every view of a plan says about the request: what it falls short of, and what is unchecked.
import { WITHIN_POLICY, type Check, type Plan, type RequirementOutcome } from "@tripmate/contracts";
import { isFromPolicy, withoutPolicy } from "../requirements.ts";
import type { Line } from "./document.ts";
import type { Wording } from "./labels.ts";

type Doubtful = "unmet" | "unread" | "unchecked";
export type Concern = RequirementOutcome & { status: Doubtful };

/** Each once, since the same words can give several requirements with the same outcome. */
function withStatus({ requirements = [] }: Plan, status: Doubtful): Concern[] {
  const found = withoutPolicy(requirements).filter((one): one is Concern => one.status === status);
  return [...new Map(found.map((one) => [`${one.quote}\n${one.detail}`, one])).values()];
}

/** What is unmet, then what is unread. */
export const shortfallsOf = (plan: Plan) => [
  ...withStatus(plan, "unmet"),
  ...withStatus(plan, "unread"),
];

export const uncheckedOf = (plan: Plan) => withStatus(plan, "unchecked");

/** The policy's rules, as held against the plan. */
export const rulesOf = ({ requirements = [] }: Plan) => requirements.filter(isFromPolicy);

export const breachesOf = (plan: Plan) => rulesOf(plan).filter(({ status }) => status === "unmet");

/** Leaves `request_met` out where it would only repeat the shortfalls. */
export function failuresBesideShortfalls(plan: Plan): Check[] {
  const failures = plan.checks.filter(({ passed }) => !passed);
  if (shortfallsOf(plan).length === 0) return failures;
  return failures.filter(({ name }) => name !== "request_met");
}

/** The failed checks that neither a breach nor a shortfall stands for. */
export function otherFailuresOf(plan: Plan): Check[] {
  const said = shortfallsOf(plan).map(({ detail }) => detail);
  return failuresBesideShortfalls(plan).filter(
    ({ name, detail }) => name !== WITHIN_POLICY && !said.includes(detail),
  );
}

export const concernSentence = ({ quote, detail }: Concern) => `“${quote}”: ${detail}`;

/** All that is wrong with a plan, each thing once. `shownElsewhere` has the quotes of shortfalls to leave out. */
export function whatIsWrong(plan: Plan, shownElsewhere: readonly string[] = []): string[] {
  const shortfalls = shortfallsOf(plan).filter(({ quote }) => !shownElsewhere.includes(quote));
  const breaches = plan.checks.filter(({ name, passed }) => name === WITHIN_POLICY && !passed);
  return [
    ...breaches.map(({ detail }) => detail),
    ...shortfalls.map(concernSentence),
    ...otherFailuresOf(plan).map(({ detail }) => detail),
  ];
}

export function concernLine({ status, quote, detail }: Concern, { label }: Wording): Line {
  return { lead: label(status), text: `“${quote}”`, detail };
}
