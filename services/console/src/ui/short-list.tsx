import { useState, type ReactNode } from "react";

interface ShortListProps {
  items: ReactNode[];
  /** How many show at first. On paper they all do. */
  first: number;
  className?: string;
}

export function ShortList({ items, first, className = "bullets" }: ShortListProps) {
  const [open, setOpen] = useState(false);
  // A button in place of a single item would save no room.
  const folded = items.length > first + 1 ? items.length - first : 0;
  return (
    <>
      <ul className={className}>
        {items.map((item, at) => (
          <li key={at} className={folded && !open && at >= first ? "folded" : undefined}>
            {item}
          </li>
        ))}
      </ul>
      {folded > 0 && (
        <button className="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show fewer" : `Show ${folded} more`}
        </button>
      )}
    </>
  );
}
