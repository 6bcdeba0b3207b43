import { useEffect } from "react";
import { randomId } from "../ui/random-id.ts";

/** By the name that each entry of the browser's history is given. */
const positions = new Map<unknown, number>();

/** A new page starts at its top, and Back or Forward returns to where the reader was. */
export function useScrollMemory(fragment: string): void {
  useEffect(() => {
    // The browser would scroll before the page is drawn.
    history.scrollRestoration = "manual";
    const remember = () => positions.set(history.state, scrollY);
    addEventListener("scroll", remember);
    return () => removeEventListener("scroll", remember);
  }, []);

  useEffect(() => {
    if (history.state === null) history.replaceState(randomId(), "");
    scrollTo({ top: positions.get(history.state) ?? 0 });
  }, [fragment]);
}
