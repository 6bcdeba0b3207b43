import { useId } from "react";
import type { ChoiceProps } from "../ui/choice.tsx";
import { Select } from "../ui/select.tsx";
import { useFaults, type Fault } from "./faults.ts";

interface FieldProps {
  label: string;
  /** Where the policy has it, which is how its faults are found. */
  path: (string | number)[];
  value: string;
  onChange: (value: string) => void;
  kind?: "text" | "number" | "lines";
  hint?: string | undefined;
  /** What a fault is said of, if not the field as a whole. Null if it is another field's. */
  subjectOf?: (fault: Fault) => string | null;
}

export function Field(props: FieldProps) {
  const { label, path, value, onChange, kind = "text", hint, subjectOf = () => "This" } = props;
  const id = useId();
  const faults = useFaults(path).flatMap((fault) => {
    const subject = subjectOf(fault);
    return subject === null ? [] : `${subject} ${fault.message}`.replace(/[^?]$/, "$&.");
  });
  const note = [...new Set(faults)].join(" ") || hint;
  const Control = kind === "lines" ? "textarea" : "input";
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <Control
        id={id}
        dir="auto"
        autoComplete="off"
        inputMode={kind === "number" ? "decimal" : undefined}
        value={value}
        aria-invalid={faults.length > 0}
        aria-describedby={note && `${id}-note`}
        onChange={(event) => onChange(event.target.value)}
      />
      {note && (
        <p id={`${id}-note`} className={faults.length > 0 ? "field-error" : "field-hint"}>
          {note}
        </p>
      )}
    </div>
  );
}

export function MenuField<Value extends string>(props: ChoiceProps<Value>) {
  return (
    <div className="field">
      <span aria-hidden>{props.label}</span>
      <Select {...props} />
    </div>
  );
}
