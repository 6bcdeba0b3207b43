import { useEffect, useId, useRef, type ReactNode } from "react";
import { useSettling } from "./double-press.ts";

interface DialogProps {
  title: string;
  onClose: () => void;
  onSubmit: () => void;
  /** The button that submits. */
  confirm: ReactNode;
  children: ReactNode;
}

/**
 * A modal form, open while it is rendered. The browser keeps focus inside and handles Escape.
 * The form checks its own fields, so that each fault stands beside its field.
 */
export function Dialog({ title, onClose, onSubmit, confirm, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const settling = useSettling();
  useEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Focus on an optional field would raise a phone's keyboard for nothing.
    if (!element?.querySelector("[required], [readonly]")) element?.querySelector("h2")?.focus();
  }, []);
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={id} onClose={onClose}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {children}
        <footer role="group" {...settling}>
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Back
          </button>
          {confirm}
        </footer>
      </form>
    </dialog>
  );
}
