import type { Edit } from "@tripmate/contracts";
import type { DraftStop } from "@tripmate/travel/edits/parts";
import { ArrowDownUp, Trash2, Undo2 } from "lucide-react";
import { useRef, useState } from "react";
import { useSinglePress } from "../ui/double-press.ts";
import { dayGroupsAt, type DayGroup, type Row } from "./day-groups.ts";
import { MoveForm } from "./move-form.tsx";
import { faultOf, type Workspace } from "./workspace.ts";

interface StopProps {
  stop: DraftStop;
  workspace: Workspace;
}

function noteOn({ day }: Row, group: DayGroup, edit: Edit | undefined): string | null {
  if (edit?.kind === "remove") return "Removed";
  if (day === null) return "No longer fits";
  if (day !== group.day) return `Moved to day ${day}`;
  return edit?.kind === "move" && edit.day === day ? "Moved here" : null;
}

/** Its last button stays the same element as it turns into Undo, and so keeps the focus. */
function ActivityRow({ row, group, stop, workspace }: StopProps & { row: Row; group: DayGroup }) {
  const { name, place, kind, start, meal } = row.activity;
  const { list, draft } = workspace;
  const [isMoving, setMoving] = useState(false);
  const lastButton = useRef<HTMLButtonElement>(null);
  const pressed = useSinglePress();
  const removal: Edit = { kind: "remove", name, place };
  const edit = list.find(removal);
  const fault = faultOf(edit, workspace);
  const isGone = edit?.kind === "remove" || row.day === null || row.day !== group.day;
  const note = noteOn(row, group, edit);
  return (
    <li className={isGone ? "edit-row gone" : "edit-row"}>
      <span className="edit-time">{isGone ? "" : start}</span>
      <span dir="auto">
        <span className="edit-name">{name}</span>{" "}
        {(note ?? meal) && <span className="fact-detail">{note ?? `For ${meal ?? ""}`}</span>}
      </span>
      {kind === "sight" && edit?.kind !== "remove" && (
        <button
          className="row-button"
          aria-label={`Move ${name}`}
          aria-expanded={isMoving}
          onClick={() => setMoving(!isMoving)}
        >
          <ArrowDownUp />
          Move
        </button>
      )}
      <button
        ref={lastButton}
        className="row-button last"
        aria-label={edit ? `Undo the edit of ${name}` : `Remove ${name}`}
        {...pressed(() => {
          setMoving(false);
          if (edit) list.undo(edit);
          else list.make(removal);
        })}
      >
        {edit ? <Undo2 /> : <Trash2 />}
        {edit ? "Undo" : "Remove"}
      </button>
      {fault && <p className="field-error">{fault}</p>}
      {isMoving && (
        <MoveForm
          name={name}
          stop={stop}
          day={row.day}
          draft={draft}
          onMove={(day, part) => {
            list.make({ kind: "move", name, place, day, part });
            setMoving(false);
            lastButton.current?.focus();
          }}
        />
      )}
    </li>
  );
}

export function Activities({ stop, workspace }: StopProps) {
  const { draft, shown, list } = workspace;
  // A restaurant that gave way to another, for other dates or times, cannot be brought back.
  const isListed = ({ activity: { kind, name, place }, day }: Row, group: DayGroup) =>
    kind === "sight" ||
    (day !== null && day === group.day) ||
    list.find({ kind: "remove", name, place }) !== undefined;
  return dayGroupsAt(stop.place, draft, shown).map((group) => {
    const rows = group.rows.filter((row) => isListed(row, group));
    if (rows.length === 0 && typeof group.key !== "number") return null;
    return (
      <div key={group.key} className="edit-day">
        <h4>{group.title}</h4>
        {rows.length === 0 && <p className="fine-print">No sights are planned.</p>}
        <ul>
          {rows.map((row) => (
            <ActivityRow key={row.activity.name} {...{ row, group, stop, workspace }} />
          ))}
        </ul>
      </div>
    );
  });
}
