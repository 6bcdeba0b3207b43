import type { TravelPolicy } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { BedDouble, Plane, Stamp, Utensils } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { Card } from "../ui/card.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Approval } from "./approval.tsx";
import { Caps } from "./caps.tsx";
import { checkForm, FaultsContext, faultsRefused, type Fault } from "./faults.ts";
import { Field } from "./field.tsx";
import { formOf, type PolicyForm } from "./form.ts";
import { Journeys } from "./journeys.tsx";

interface EditorProps {
  policy: TravelPolicy | null;
  onSaved: (policy: TravelPolicy) => void;
}

const CAP_CARDS = [
  { field: "room_per_night", title: "Rooms", icon: BedDouble, unit: "A room's night" },
  { field: "meals_per_day", title: "Meals", icon: Utensils, unit: "A person's day" },
] as const;

const rowsIn = ({ cabins, stages }: PolicyForm) => cabins.length + stages.length;

export function Editor({ policy, onSaved }: EditorProps) {
  const client = useClient();
  const task = useTask();
  const element = useRef<HTMLFormElement>(null);
  const [form, setForm] = useState(() => formOf(policy ?? {}));
  const [faults, setFaults] = useState<Fault[]>([]);
  const [status, setStatus] = useState("");

  useEffect(() => {
    element.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [faults]);

  function change(part: Partial<PolicyForm>) {
    const changed = { ...form, ...part };
    // A fault knows its row by number.
    if (rowsIn(changed) < rowsIn(form)) setFaults([]);
    setForm(changed);
    setStatus("Not saved yet.");
  }

  function refuse(found: Fault[]) {
    setFaults(found);
    setStatus(`Not saved: mend the ${counted(found.length, "fault")} shown.`);
  }

  async function save() {
    const checked = checkForm(form);
    if ("faults" in checked) {
      refuse(checked.faults);
      return;
    }
    try {
      const saved = await client.call("setPolicy", checked);
      setFaults([]);
      setStatus(`Saved as version ${saved.version}, for trips submitted from now on.`);
      onSaved(saved);
    } catch (error) {
      if (faultsRefused(error).length === 0) throw error;
      refuse(faultsRefused(error));
    }
  }

  return (
    <FaultsContext value={faults}>
      <form
        ref={element}
        className="policy-form"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          task.start(save);
        }}
      >
        <div className="policy-fields">
          <Field
            label="Currency"
            path={["currency"]}
            value={form.currency}
            hint="Of every sum here, such as EUR. Any other field may be left blank."
            onChange={(currency) => change({ currency })}
          />
        </div>
        {CAP_CARDS.map(({ field, title, icon, unit }) => (
          <Card key={field} title={title} icon={icon}>
            <Caps
              field={field}
              unit={unit}
              caps={form[field]}
              saved={policy?.places}
              onChange={(caps) => change({ [field]: caps })}
            />
          </Card>
        ))}
        <Card title="Journeys" icon={Plane}>
          <Journeys form={form} change={change} />
        </Card>
        <Card title="Approval" icon={Stamp}>
          <Approval form={form} change={change} />
        </Card>
        <ErrorNotice error={task.error} />
        <footer>
          <button className="button primary" aria-busy={task.busy}>
            Save policy
          </button>
          <p role="status">{status}</p>
        </footer>
      </form>
    </FaultsContext>
  );
}
