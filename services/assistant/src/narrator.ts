import type { StepContext } from "@tripmate/engine/worker";
import { withoutThinking } from "@tripmate/models";

/** Tokens are gathered for this long, so that a fast model does not cost a write for each. */
const BATCH_MS = 50;
const UNFINISHED_TAG = /<\/?[a-z]{0,9}$/i;

export const visibleText = (raw: string) => withoutThinking(raw).trim();

/**
 * Streams one round's text as `message.delta` events. Each says at which `offset` of the round
 * its text goes, so a reader ends up right even after an attempt that failed halfway.
 */
export function createNarrator(
  step: Pick<StepContext<unknown>, "report">,
  about: { turn: number; round: number },
) {
  let told = "";
  let heard = "";
  let timer: NodeJS.Timeout | undefined;

  async function tell(text: string): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (text === told) return;
    const offset = text.startsWith(told) ? told.length : 0;
    told = text;
    await step.report("message.delta", { ...about, offset, text: text.slice(offset) });
  }

  return {
    hear: (raw: string): void => {
      heard = raw;
      timer ??= setTimeout(
        () => void tell(visibleText(heard.replace(UNFINISHED_TAG, ""))),
        BATCH_MS,
      );
    },
    /** Sends what is left of the round's final text. */
    finish: tell,
    stop: (): void => clearTimeout(timer),
  };
}
