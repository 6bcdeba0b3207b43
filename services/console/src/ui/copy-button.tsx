import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Dialog } from "./dialog.tsx";

const CONFIRM_MS = 2500;

/** Browsers give the clipboard only to HTTPS and loopback. Elsewhere this shows the text to copy. */
export function CopyButton({ text, label }: { text: string; label: string }) {
  const [state, setState] = useState<"ready" | "copied" | "by-hand">("ready");
  const reset = () => setState("ready");
  useEffect(() => {
    if (state !== "copied") return;
    const timer = setTimeout(reset, CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("by-hand");
    }
  }

  return (
    <>
      <button className="button small" onClick={() => void copy()}>
        {state === "copied" ? <Check /> : <Copy />}
        <span aria-live="polite">{state === "copied" ? "Copied" : label}</span>
      </button>
      {state === "by-hand" && (
        <Dialog title={label} onClose={reset} onSubmit={reset} confirm={null}>
          <label className="field">
            The browser kept its clipboard to itself, so copy from here
            <textarea readOnly rows={6} value={text} onFocus={(event) => event.target.select()} />
          </label>
        </Dialog>
      )}
    </>
  );
}
