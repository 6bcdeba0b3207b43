import { useEffect, useId, useRef, type ReactNode } from "react";

interface DialogProps {
  title: string;
  onClose: () => void;
  onSubmit: () => void;
  /** The button that submits. */
  confirm: ReactNode;
  children: ReactNode;
}

/** A modal form, open while it is rendered. The browser keeps focus inside and handles Escape. */
export function Dialog({ title, onClose, onSubmit, confirm, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Focus on an optional field would raise a phone's keyboard for nothing.
    if (!element?.querySelector("[required], [readonly]")) element?.querySelector("h2")?.focus();
  }, []);
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={id} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        {children}
        <footer>
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Back
          </button>
          {confirm}
        </footer>
      </form>
    </dialog>
  );
}
