import { PartOfDay, type Plan } from "@tripmate/contracts";
import type { DraftStop } from "@tripmate/travel/edits/parts";
import { useState } from "react";
import { dayName } from "./day-groups.ts";

interface MoveFormProps {
  name: string;
  stop: DraftStop;
  /** The day that it is on, if any. */
  day: number | null;
  draft: Plan;
  onMove: (day: number, part: PartOfDay | undefined) => void;
}

/** It offers only the days of the sight's own stop. */
export function MoveForm({ name, stop, day: now, draft, onMove }: MoveFormProps) {
  const days = Array.from({ length: stop.days }, (_, offset) => stop.first_day + offset);
  const [chosen, setChosen] = useState<number>();
  const [part, setPart] = useState<PartOfDay>();
  const day =
    days.find((one) => one === chosen) ?? days.find((one) => one !== now) ?? stop.first_day;
  return (
    <form
      className="move-form"
      aria-label={`Where to move ${name}`}
      onSubmit={(event) => {
        event.preventDefault();
        onMove(day, part);
      }}
    >
      <label className="field">
        To
        <select value={day} onChange={(event) => setChosen(Number(event.target.value))}>
          {days.map((one) => (
            <option key={one} value={one}>
              {dayName(one, draft)}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        When
        <select
          value={part ?? ""}
          onChange={(event) => setPart(PartOfDay.safeParse(event.target.value).data)}
        >
          <option value="">Any time</option>
          {PartOfDay.options.map((one) => (
            <option key={one} value={one}>
              In the {one}
            </option>
          ))}
        </select>
      </label>
      <button className="button primary">Move it</button>
    </form>
  );
}
