// Ways to read a list of requirements, for whoever plans by them.
import type { Cabin, Requirement, RequirementKind, RequirementOf } from "@tripmate/contracts";

type Requirements = readonly Requirement[];

export function allOf<Kind extends RequirementKind>(requirements: Requirements, kind: Kind) {
  return requirements.filter((one): one is RequirementOf<Kind> => one.kind === kind);
}

export function lastOf<Kind extends RequirementKind>(requirements: Requirements, kind: Kind) {
  return allOf(requirements, kind).at(-1);
}

export function ofKinds(requirements: Requirements, ...kinds: RequirementKind[]) {
  return requirements.filter(({ kind }) => kinds.includes(kind));
}

export const isFromPolicy = ({ source }: Pick<Requirement, "source">) => source === "policy";

/** What people asked for, which is all that later words can change. */
export function withoutPolicy<One extends Pick<Requirement, "source">>(all: readonly One[]): One[] {
  return all.filter((one) => !isFromPolicy(one));
}

/** How the sentences begin that quote a policy, so that a traveller is spared them. */
export const FOR_APPROVERS = {
  uncheckedRule: "Travel policy:",
  stepDown: "For the travel policy's sake,",
} as const;

const REPLACED = "Replaced by";

/** The detail of a requirement that later words have ended. */
export const replacedBy = (quote: string) => `${REPLACED} "${quote}".`;
export const saysReplaced = (detail: string) => detail.startsWith(REPLACED);

/** "hotel", for `hotel_agent`. */
export const subjectOf = (agent: string) => agent.replace(/_agent$/, "").replaceAll("_", " ");

export function isBooked(requirements: Requirements, what: "flights" | "stays"): boolean {
  return allOf(requirements, "booked").some((booked) => booked.what === what);
}

export function cabinName(cabin: Cabin): string {
  return cabin.includes("economy") ? cabin.replace("_", " ") : `${cabin} class`;
}

type Concern = RequirementOf<"wish">["about"];

export function wishesAbout(requirements: Requirements, concern: Concern) {
  return allOf(requirements, "wish").filter(({ about }) => about === concern);
}

const KINDS_OF: Record<Concern, readonly RequirementKind[]> = {
  journey: [
    "origin",
    "return_from",
    "cabin",
    "mode",
    "arrival",
    "departure",
    "event",
    "party",
    "need",
  ],
  stay: [
    "stay",
    "room_type",
    "must_allow",
    "hotel_class",
    "style",
    "rooms",
    "party",
    "need",
    "avoid",
    "event",
    "interest",
  ],
  days: [
    "sight",
    "cuisine",
    "avoid",
    "interest",
    "pace",
    "light_day",
    "need",
    "party",
    "event",
    "purpose",
  ],
};

/** The requirements that bear on one part of the plan, for a model's prompt. */
export function requirementsOn(concern: Concern, requirements: Requirements) {
  return requirements
    .filter((one) =>
      one.kind === "wish" ? one.about === concern : KINDS_OF[concern].includes(one.kind),
    )
    .map(({ kind, quote }) => ({ kind, quote }));
}
