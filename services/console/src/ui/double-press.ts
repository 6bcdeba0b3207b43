// The first press of two often puts another button, or another meaning, under the pointer.
import { useEffect, useState } from "react";

const DOUBLE_PRESS_MS = 500;

/** No button or link acts on what the browser counts as the second click of a double click. */
export function ignoreSecondClicks(): void {
  function ignore(event: MouseEvent) {
    const onControl = event.target instanceof Element && event.target.closest("button, a");
    if (event.detail < 2 || !onControl) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", ignore, { capture: true });
}

/**
 * Gives the props for buttons that mean something else once pressed, such as Pause. They rest
 * after a press, and while `busy`, since a browser does not count every double tap or held key.
 */
export function useSinglePress(busy = false) {
  const [resting, setResting] = useState(false);
  useEffect(() => {
    if (!resting) return;
    const timer = setTimeout(() => setResting(false), DOUBLE_PRESS_MS);
    return () => clearTimeout(timer);
  }, [resting]);

  return (act: () => void) => ({
    "aria-disabled": resting || busy,
    onClick() {
      if (resting || busy) return;
      setResting(true);
      act();
    },
  });
}
