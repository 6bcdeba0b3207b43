import { Plus, X } from "lucide-react";
import { useRef, type ReactNode } from "react";

interface RowsProps<Row> {
  /** What one row is, as in "stage". */
  noun: string;
  rows: Row[];
  blank: Row;
  most: number;
  onChange: (rows: Row[]) => void;
  children: (row: Row, change: (part: Partial<Row>) => void, at: number) => ReactNode;
}

/** A list of like fields, to which rows can be added. */
export function Rows<Row>({ noun, rows, blank, most, onChange, children }: RowsProps<Row>) {
  const list = useRef<HTMLDivElement>(null);
  const focusOn = (selector: string) =>
    requestAnimationFrame(() => list.current?.querySelector<HTMLElement>(selector)?.focus());

  function add() {
    onChange([...rows, blank]);
    focusOn("fieldset:last-of-type input");
  }

  function remove(at: number) {
    onChange(rows.toSpliced(at, 1));
    focusOn(":scope > button");
  }

  return (
    <div className="policy-rows" ref={list}>
      {rows.map((row, at) => (
        <fieldset key={at} aria-label={`${noun} ${at + 1}`}>
          <div className="policy-fields">
            {children(row, (part) => onChange(rows.with(at, { ...row, ...part })), at)}
          </div>
          <button
            type="button"
            className="icon-button"
            aria-label={`Remove ${noun} ${at + 1}`}
            onClick={() => remove(at)}
          >
            <X />
          </button>
        </fieldset>
      ))}
      <button type="button" className="button small" disabled={rows.length >= most} onClick={add}>
        <Plus />
        Add a {noun}
      </button>
    </div>
  );
}
