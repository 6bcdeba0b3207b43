import type { Plan } from "@tripmate/contracts";
import { lazy, Suspense, useState } from "react";
import type { Deciding } from "../review/decision-dialog.tsx";
import { permittedActions } from "../review/permission.tsx";
import { useEdits } from "./use-edits.ts";

const Editor = lazy(async () => ({ default: (await import("./editor.tsx")).Editor }));

/** Gives the editor, which is fetched when it first opens, and a way to open it if the viewer may. */
export function useEditor(deciding: Deciding, draft: Plan | null, onDecided?: () => void) {
  const { approval } = deciding;
  const { edits, isOpen, setOpen } = useEdits(approval);
  const mayEdit =
    approval.status === "pending" &&
    draft?.kind === "itinerary" &&
    permittedActions(approval).some((action) => action === "amend" || action === "revise");
  // It keeps to the draft for which it opened, even if another takes that one's place.
  const [editing, setEditing] = useState(mayEdit && isOpen ? { opened: approval, draft } : null);

  function show(shown: typeof editing): void {
    setEditing(shown);
    setOpen(shown !== null);
  }

  const editor = editing && (
    <Suspense>
      <Editor
        {...deciding}
        {...editing}
        key={editing.opened.id}
        onClose={() => show(null)}
        onDecided={() => {
          show(null);
          onDecided?.();
        }}
      />
    </Suspense>
  );
  const open = mayEdit ? () => show({ opened: approval, draft }) : undefined;
  return { editor, open, unsent: edits.length };
}
