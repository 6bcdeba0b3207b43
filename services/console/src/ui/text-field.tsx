import { useId, type ComponentProps } from "react";

type Passed = "type" | "required" | "placeholder" | "autoComplete" | "inputMode";

interface TextFieldProps extends Pick<ComponentProps<"input">, Passed> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** Makes it a field of several lines. */
  rows?: number | undefined;
  /** A sentence, shown under the field in place of the hint. */
  fault?: string | null | undefined;
  hint?: string | undefined;
}

export function TextField({ label, onChange, fault, hint, ...passed }: TextFieldProps) {
  const id = useId();
  const note = fault || hint;
  const Control = passed.rows ? "textarea" : "input";
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <Control
        id={id}
        dir="auto"
        aria-invalid={Boolean(fault)}
        aria-describedby={note && `${id}-note`}
        onChange={(event) => onChange(event.target.value)}
        {...passed}
      />
      {note && (
        <p
          id={`${id}-note`}
          className={fault ? "field-error" : "field-hint"}
          role={fault ? "alert" : undefined}
        >
          {note}
        </p>
      )}
    </div>
  );
}
