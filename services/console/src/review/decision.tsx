import { Action, type Approval } from "@tripmate/contracts";
import { useState } from "react";
import { When } from "../ui/time.tsx";
import { ACTIONS } from "./actions.ts";
import { DecisionDialog, type Deciding } from "./decision-dialog.tsx";
import { permittedActions } from "./permission.tsx";

function DecisionBar(props: { approval: Approval; onChoose: (action: Action) => void }) {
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

/** The bar, and the dialog of the action that was chosen on it. */
export function Decision({ onDecided, ...props }: Deciding & { onDecided?: () => void }) {
  const { approval } = props;
  const [chosen, setChosen] = useState<{ action: Action; id: string } | null>(null);
  const choose = (action: Action) => setChosen({ action, id: approval.id });
  const close = () => setChosen(null);
  return (
    <>
      {approval.status === "pending" && <DecisionBar approval={approval} onChoose={choose} />}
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
        />
      )}
    </>
  );
}
