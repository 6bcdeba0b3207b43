import type { Branding, Plan } from "@tripmate/contracts";
import { renderSheet } from "@tripmate/travel/render/html";
import { useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { createPortal } from "react-dom";

interface SheetProps {
  plan: Plan;
  branding: Branding;
}

/**
 * The page that a traveller gets, from the renderer that the gateway uses, which escapes all text.
 * A shadow root keeps its styles and the console's apart.
 */
export function TravellersSheet({ plan, branding }: SheetProps) {
  const host = useRef<HTMLDivElement>(null);
  const { style, markup } = useMemo(() => renderSheet(plan, { branding }), [plan, branding]);
  useLayoutEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    // The content security policy forbids a style element.
    const styles = new CSSStyleSheet();
    styles.replaceSync(`:host { all: initial; display: block; }${style}`);
    root.adoptedStyleSheets = [styles];
    root.innerHTML = markup;
  }, [style, markup]);
  return <div ref={host} />;
}

/** A browser prints the title at the top of each page, and names the PDF by it. */
function useTitleOnPaper(title: string): void {
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    function retitle() {
      const onScreen = document.title;
      document.title = title;
      addEventListener("afterprint", () => (document.title = onScreen), { once: true, signal });
    }
    addEventListener("beforeprint", retitle, { signal });
    return () => leaving.abort();
  }, [title]);
}

/** While this is rendered, it is all that the browser prints, from a button or from its own menu. */
export function PaperCopy(props: SheetProps) {
  useTitleOnPaper(props.plan.title);
  return createPortal(
    <div className="paper-copy">
      <TravellersSheet {...props} />
    </div>,
    document.body,
  );
}
