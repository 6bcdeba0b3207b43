import type { RequirementKind, RequirementOf, RequirementOutcome } from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";

export type Judgement = Pick<RequirementOutcome, "status" | "detail">;

/** Each holds one kind of requirement against the finished plan. */
export type Judges<Kind extends RequirementKind> = {
  [K in Kind]: (requirement: RequirementOf<K>, subject: Subject) => Judgement;
};

export const met = (detail: string): Judgement => ({ status: "met", detail });
export const unmet = (detail: string): Judgement => ({ status: "unmet", detail });
export const unchecked = (detail: string): Judgement => ({ status: "unchecked", detail });

/** `detail` says what the plan has, which serves either way. */
export const metIf = (holds: boolean, detail: string): Judgement => (holds ? met : unmet)(detail);
