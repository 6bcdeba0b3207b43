import type { Plan } from "@tripmate/contracts";
import {
  breachesOf,
  otherFailuresOf,
  shortfallsOf,
  uncheckedOf,
} from "@tripmate/travel/render/requirements";
import { counted } from "@tripmate/travel/render/text";
import { CircleAlert, CircleCheck } from "lucide-react";

function faultsOf(plan: Plan): string[] {
  const shortfalls = shortfallsOf(plan).length;
  const failures = otherFailuresOf(plan).length;
  return [
    breachesOf(plan).length > 0 && "Outside the travel policy",
    shortfalls > 0 && `Not as requested in ${counted(shortfalls, "way")}`,
    failures > 0 && `${counted(failures, "check")} failed`,
  ].filter((fault) => fault !== false);
}

/** Says in one line whether anything is wrong. The notices below it say what. */
export function Verdict({ plan }: { plan: Plan }) {
  const faults = faultsOf(plan);
  const unchecked = uncheckedOf(plan).length;
  const isSound = faults.length === 0;
  const parts = [
    ...(isSound ? ["Every check passed"] : faults),
    ...(unchecked > 0 ? [`${unchecked} to check for yourself`] : []),
  ];
  return (
    <p className={`verdict ${isSound ? "good" : "bad"}`}>
      {isSound ? <CircleCheck /> : <CircleAlert />}
      {parts.join(" · ")}
    </p>
  );
}
