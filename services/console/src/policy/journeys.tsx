import { POLICY_LIMITS, type Cabin } from "@tripmate/contracts";
import { Field, MenuField } from "./field.tsx";
import { countriesIn, type PolicyForm } from "./form.ts";
import { Rows } from "./rows.tsx";

export interface PartProps {
  form: PolicyForm;
  change: (part: Partial<PolicyForm>) => void;
}

const CABINS: Record<Cabin, string> = {
  economy: "Economy",
  premium_economy: "Premium economy",
  business: "Business",
  first: "First",
};

export function Journeys({ form, change }: PartProps) {
  const countries = countriesIn(form.blocked_countries);
  return (
    <>
      <div className="policy-fields">
        <Field
          label="Rail under (hours)"
          kind="number"
          path={["rail_under_hours"]}
          value={form.rail_under_hours}
          hint="No flying where a train takes less."
          onChange={(rail_under_hours) => change({ rail_under_hours })}
        />
        <Field
          label="Notice (days)"
          kind="number"
          path={["advance_days"]}
          value={form.advance_days}
          hint="From the request to the first day."
          onChange={(advance_days) => change({ advance_days })}
        />
      </div>
      <Field
        label="Blocked countries"
        kind="lines"
        path={["blocked_countries"]}
        value={form.blocked_countries}
        hint="Names or codes, with commas between them."
        subjectOf={({ path: [, at] }) => (at ? `“${countries[Number(at)] ?? ""}”` : "This")}
        onChange={(blocked_countries) => change({ blocked_countries })}
      />
      <Rows<PolicyForm["cabins"][number]>
        noun="cabin rule"
        rows={form.cabins}
        blank={{ from_hours: form.cabins.length > 0 ? "" : "0", highest: "economy" }}
        most={POLICY_LIMITS.cabins}
        onChange={(cabins) => change({ cabins })}
      >
        {(rule, changeRule, at) => (
          <>
            <Field
              label="Flights from (hours)"
              kind="number"
              path={["cabins", at]}
              value={rule.from_hours}
              onChange={(from_hours) => changeRule({ from_hours })}
            />
            <MenuField
              label="Highest cabin"
              options={CABINS}
              value={rule.highest}
              onChange={(highest) => changeRule({ highest })}
            />
          </>
        )}
      </Rows>
    </>
  );
}
