// What a reader reports. Applying a statement to the trip gives requirements, which are absolute.
import type { Brief, Place, Plan, Requirement, RequirementOf } from "@tripmate/contracts";

type Without<Type, Field extends string> = Type extends unknown ? Omit<Type, Field> : never;
export type Unquoted<Type = Requirement> = Without<Type, "quote" | "source" | "offset">;

/** One day of a trip, in any of the ways that people point to it. */
export type When =
  | { day: number }
  | { date: string }
  | { weekday: number }
  | { edge: "first" | "last" };

type OnADay = RequirementOf<"sight" | "event">;

/** These mean something only beside the trip as it stands. */
type Change =
  /** With `stop`, the days are that stop's. With `keepsTotal`, the other stops make up for them. */
  | { kind: "lengthen"; days: number; stop?: Place; keepsTotal?: boolean }
  | { kind: "rest_to"; stop: Place }
  /** Whole `months` keep the day of the month. */
  | { kind: "shift"; days: number; months?: number }
  /** `young` is set when those who join or leave are children. */
  | { kind: "join"; travellers: number; young?: { ages: number[] } }
  /** Ends an earlier requirement, and asks for nothing in its place. With no `name`, all of its kind. */
  | { kind: "waive"; of: "cuisine" | "room_type" | "must_allow"; name: string | null }
  | { kind: "rebudget"; amount: number; unit: string | null }
  | { kind: "lift_budget" }
  | { kind: "restyle"; step: number; of: "style" | "hotel_class" }
  /** Without `names`, of all the stops. */
  | { kind: "reverse"; names?: string[] }
  | { kind: "another_stay"; stop: string | null }
  | { kind: "lighten"; when: When; wholly: boolean };

export type Claim =
  | Unquoted<Exclude<Requirement, OnADay | RequirementOf<"stop" | "light_day">>>
  /** An `only` stop takes the place of all that earlier texts named. */
  | (Unquoted<RequirementOf<"stop">> & { only?: boolean })
  | (Without<Unquoted<OnADay>, "day" | "date"> & { when: When | null })
  | (Change & Pick<Requirement, "notes" | "doubt">);

export type Statement = Claim &
  Pick<Requirement, "quote" | "offset"> & {
    /** Whether it puts right something said earlier in the same text: "no, make that six". */
    corrects?: boolean;
  };

/** An agent that a text can ask for. */
export interface AgentOffer {
  name: string;
  description: string;
  keywords?: readonly string[];
}

/** The trip that a text is said of. */
export interface Setting {
  agents?: readonly AgentOffer[];
  today: string;
  requirements: readonly Requirement[];
  /** What an approver is looking at. Null before there is a draft. */
  draft: { brief: Brief; plan: Plan | null } | null;
}

export interface Selection {
  agents: string[];
  reasoning: string;
}

export interface ReaderResult {
  statements: Statement[];
  language: string;
  /** False for a question that is no trip, such as one about visas. */
  wantsTrip: boolean;
  /** False when only a part is asked for, such as hotels. */
  wholeTrip: boolean;
  /** A model's choice of agents. Null from the rules, and when its reply could not be read. */
  selection: Selection | null;
}

export const unread = (reason: string, about?: string): Unquoted<RequirementOf<"other">> => ({
  kind: "other",
  reason,
  ...(about && { about }),
});

export const section = (agent: string): Claim => ({ kind: "section", agent });
