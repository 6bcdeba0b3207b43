import { POLICY_LIMITS } from "@tripmate/contracts";
import { Field, MenuField } from "./field.tsx";
import type { StageForm } from "./form.ts";
import type { PartProps } from "./journeys.tsx";
import { Rows } from "./rows.tsx";

const BLANK: StageForm = { name: "", above: "", goesTo: "people", approvers: "", hours: "" };
const GOES_TO = { people: "Named people", manager: "The requester's manager" };

export function Approval({ form, change }: PartProps) {
  return (
    <>
      <div className="policy-fields">
        <Field
          label="Approve automatically up to"
          kind="number"
          path={["auto_approve_up_to"]}
          value={form.auto_approve_up_to}
          hint="Only a trip that passes every check and is fully costed. Others go through the stages, in order."
          onChange={(auto_approve_up_to) => change({ auto_approve_up_to })}
        />
      </div>
      <Rows
        noun="stage"
        rows={form.stages}
        blank={BLANK}
        most={POLICY_LIMITS.stages}
        onChange={(stages) => change({ stages })}
      >
        {(stage, changeStage, at) => (
          <>
            <Field
              label="Name"
              path={["stages", at, "name"]}
              value={stage.name}
              onChange={(name) => changeStage({ name })}
            />
            <Field
              label="Only above"
              kind="number"
              path={["stages", at, "above"]}
              value={stage.above}
              hint="Blank for every trip."
              onChange={(above) => changeStage({ above })}
            />
            <Field
              label="Deadline (hours)"
              kind="number"
              path={["stages", at, "timeout_seconds"]}
              value={stage.hours}
              hint="Blank for the run's own."
              onChange={(hours) => changeStage({ hours })}
            />
            <MenuField
              label="Goes to"
              options={GOES_TO}
              value={stage.goesTo}
              onChange={(goesTo) => changeStage({ goesTo })}
            />
            {stage.goesTo === "people" && (
              <Field
                label="Approvers"
                kind="lines"
                path={["stages", at, "approvers"]}
                value={stage.approvers}
                hint="One on each line. Any of them decides."
                onChange={(approvers) => changeStage({ approvers })}
              />
            )}
          </>
        )}
      </Rows>
    </>
  );
}
