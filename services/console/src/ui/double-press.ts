// The first press of two often puts another button, or another meaning, under the pointer.
import { useEffect, useState, type SyntheticEvent } from "react";

const DOUBLE_PRESS_MS = 500;

/** Taps of one gesture are this far apart at most, even from a slow hand. */
const SETTLE_MS = 700;

/**
 * For something that opens under the pointer. Its controls ignore taps until there has been a
 * pause, since a browser counts two taps as a double click only if they are close and quick.
 */
export function useSettling() {
  const [lastTapAt, setLastTapAt] = useState(() => performance.now());
  const [settledAfter, setSettledAfter] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSettledAfter(lastTapAt), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [lastTapAt]);

  return {
    "aria-disabled": settledAfter !== lastTapAt,
    onClickCapture(event: SyntheticEvent & { detail: number }) {
      const isByKeyboard = event.detail === 0;
      if (isByKeyboard || event.timeStamp - lastTapAt >= SETTLE_MS) return;
      event.preventDefault();
      event.stopPropagation();
      setLastTapAt(event.timeStamp);
    },
  };
}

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
