import {
  EVERYWHERE_ELSE,
  POLICY_LIMITS,
  type PolicyPlace,
  type TravelPolicy,
} from "@tripmate/contracts";
import type { Fault } from "./faults.ts";
import { Field } from "./field.tsx";
import type { CapsForm } from "./form.ts";
import { Rows } from "./rows.tsx";

interface CapsProps {
  field: "room_per_night" | "meals_per_day";
  /** What an amount is for. */
  unit: string;
  caps: CapsForm;
  /** What each name was taken to mean, when the policy was last saved. */
  saved: TravelPolicy["places"];
  onChange: (caps: CapsForm) => void;
}

const COUNTRIES = new Intl.DisplayNames("en", { type: "region" });

function describe(place: PolicyPlace): string {
  if (place.kind === "country") return `All of ${place.name}`;
  return [...new Set([place.name, place.region, COUNTRIES.of(place.country)])]
    .filter(Boolean)
    .join(", ");
}

/** A place and its amount share one path, and only an amount is told what it must be. */
const isOfAmount = ({ message }: Fault) => /^(must|cannot|is over the limit of a)/.test(message);

export function Caps({ field, unit, caps, saved = {}, onChange }: CapsProps) {
  const meanings = new Map(Object.entries(saved).map(([key, place]) => [key, describe(place)]));
  return (
    <>
      <div className="policy-fields">
        <Field
          label={`${unit}, anywhere else`}
          kind="number"
          path={[field, EVERYWHERE_ELSE]}
          value={caps.everywhere}
          hint="A city's cap comes first, then its country's, then this."
          onChange={(everywhere) => onChange({ ...caps, everywhere })}
        />
      </div>
      <Rows
        noun="place"
        rows={caps.places}
        blank={{ place: "", amount: "" }}
        most={POLICY_LIMITS.places - 1}
        onChange={(places) => onChange({ ...caps, places })}
      >
        {({ place, amount }, change) => (
          <>
            <Field
              label="City or country"
              path={[field, place.trim()]}
              value={place}
              hint={meanings.get(place)}
              subjectOf={(fault) => (isOfAmount(fault) ? null : "This")}
              onChange={(text) => change({ place: text })}
            />
            <Field
              label={unit}
              kind="number"
              path={[field, place.trim()]}
              value={amount}
              subjectOf={(fault) => (isOfAmount(fault) ? "This" : null)}
              onChange={(text) => change({ amount: text })}
            />
          </>
        )}
      </Rows>
    </>
  );
}
