import { useState, type ReactNode } from "react";
import { useFilters, type Filters } from "./use-filters.ts";

const FIELDS = {
  q: { label: "Words", type: "search", placeholder: "A place, a name, a reference" },
  requester: { label: "Requester id", type: "text", placeholder: "" },
  from: { label: "From", type: "date", placeholder: "" },
  to: { label: "To", type: "date", placeholder: "" },
  metadata: { label: "Metadata", type: "text", placeholder: "team:sales" },
};

interface FilterFormProps {
  label: string;
  /** Lays the fields out, and adds a button that submits them. */
  children: (field: (name: keyof typeof FIELDS) => ReactNode) => ReactNode;
}

/** What is typed goes to the address when it is submitted, and follows the address when that changes. */
export function FilterForm({ label, children }: FilterFormProps) {
  const { filters, text, change } = useFilters();
  const [edits, setEdits] = useState<{ of: string; typed: Filters }>({ of: text, typed: {} });
  if (edits.of !== text) setEdits({ of: text, typed: {} });
  const { typed } = edits;

  function field(name: keyof typeof FIELDS) {
    const { label, ...input } = FIELDS[name];
    return (
      <label className="field">
        {label}
        <input
          {...input}
          dir="auto"
          autoCapitalize="none"
          value={typed[name] ?? filters[name] ?? ""}
          onChange={({ target }) =>
            setEdits({ of: text, typed: { ...typed, [name]: target.value } })
          }
        />
      </label>
    );
  }

  return (
    <form
      className="filters"
      role="search"
      aria-label={label}
      onSubmit={(event) => {
        event.preventDefault();
        change(typed);
      }}
    >
      {children(field)}
    </form>
  );
}
