import { Action, type Approval, type Plan } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { useEditor } from "../editing/use-editor.tsx";
import { Notice } from "../ui/notice.tsx";
import { When } from "../ui/time.tsx";
import { ACTIONS } from "./actions.ts";
import { DecisionDialog, type Deciding } from "./decision-dialog.tsx";
import { permittedActions } from "./permission.tsx";

interface DecisionBarProps {
  approval: Approval;
  onChoose: (action: Action) => void;
  onEdit: (() => void) | undefined;
}

function DecisionBar(props: DecisionBarProps) {
  const { expires_at } = props.approval;
  const permitted = permittedActions(props.approval);
  const offered = Action.options.filter((action) => permitted.includes(action)).toReversed();
  if (offered.length === 0) return null;
  return (
    <section className="decision-bar" aria-label="Your decision">
      <p>
        <strong>Your decision</strong> is due <When at={expires_at} ahead />
      </p>
      <div>
        {props.onEdit && (
          <button className="button" onClick={props.onEdit}>
            <SlidersHorizontal />
            Edit
          </button>
        )}
        {offered.map((action) => {
          const { name, icon: Icon } = ACTIONS[action];
          const className = action === "approve" ? "button primary" : "button";
          return (
            <button key={action} className={className} onClick={() => props.onChoose(action)}>
              <Icon />
              {name}
            </button>
          );
        })}
      </div>
    </section>
  );
}

interface DecisionProps extends Deciding {
  draft: Plan | null;
  onDecided?: () => void;
}

/** The bar, and the editor or the dialog that was chosen on it. */
export function Decision({ draft, onDecided, ...props }: DecisionProps) {
  const { approval } = props;
  const { editor, open, unsent } = useEditor(props, draft, onDecided);
  const [chosen, setChosen] = useState<{ action: Action; id: string } | null>(null);
  const choose = (action: Action) => setChosen({ action, id: approval.id });
  const close = () => setChosen(null);
  return (
    <>
      {approval.status === "pending" && (
        <DecisionBar approval={approval} onChoose={choose} onEdit={open} />
      )}
      {editor}
      {chosen && (
        <DecisionDialog
          {...props}
          key={chosen.id}
          action={chosen.action}
          onClose={close}
          onDecided={() => {
            close();
            onDecided?.();
          }}
        >
          {unsent > 0 && chosen.action !== "reject" && (
            <Notice tone="warn" title={`This leaves out your ${counted(unsent, "edit")}.`}>
              <p>To send edits, go back and press Edit.</p>
            </Notice>
          )}
        </DecisionDialog>
      )}
    </>
  );
}
