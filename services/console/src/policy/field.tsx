import type { ChoiceProps } from "../ui/choice.tsx";
import { Select } from "../ui/select.tsx";
import { TextField } from "../ui/text-field.tsx";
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
  const faults = useFaults(path).flatMap((fault) => {
    const subject = subjectOf(fault);
    return subject === null ? [] : `${subject} ${fault.message}`.replace(/[^?]$/, "$&.");
  });
  return (
    <TextField
      label={label}
      rows={kind === "lines" ? 2 : undefined}
      autoComplete="off"
      inputMode={kind === "number" ? "decimal" : undefined}
      value={value}
      onChange={onChange}
      fault={[...new Set(faults)].join(" ")}
      hint={hint}
    />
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
