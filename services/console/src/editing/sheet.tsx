import { X } from "lucide-react";
import { useEffect, useId, useRef, type ReactNode } from "react";

interface SheetProps {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that fills a phone's screen. When a control goes, its section's heading gets the focus. */
export function Sheet({ title, onClose, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLElement>(null);
  const id = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("h2")?.focus();
  }, []);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  });
  return (
    <dialog
      ref={dialog}
      className="editor"
      aria-labelledby={id}
      onClose={onClose}
      onFocus={({ target }) => {
        heading.current = target.closest("section")?.querySelector("h3") ?? null;
      }}
    >
      <header>
        <h2 id={id} tabIndex={-1}>
          {title}
        </h2>
        <button className="row-button" onClick={() => dialog.current?.close()}>
          <X />
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
