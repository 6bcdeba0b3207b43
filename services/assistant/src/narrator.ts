import type { StepContext } from "@tripmate/engine/worker";
import { withoutThinking } from "@tripmate/models";

/** Tokens are gathered for this long, so that a fast model does not cost a write for each. */
const BATCH_MS = 50;
/** Each batch waits this much longer than the last, so ten minutes make about a thousand events. */
const SLOWER_BY_MS = 1;
/** Events outlive an attempt that fails, so text past this is sent only with a whole reply. */
const MOST_LIVE_CHARACTERS = 50_000;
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
  let waitMs = BATCH_MS;
  let room = MOST_LIVE_CHARACTERS;
  const offsetOf = (text: string) => (text.startsWith(told) ? told.length : 0);

  async function tell(text: string): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (text === told) return;
    const offset = offsetOf(text);
    told = text;
    await step.report("message.delta", { ...about, offset, text: text.slice(offset) });
  }

  function tellBatch(): void {
    const text = visibleText(heard.replace(UNFINISHED_TAG, ""));
    room -= text.length - offsetOf(text);
    if (room < 0) return;
    if (text !== told) waitMs += SLOWER_BY_MS;
    void tell(text);
  }

  return {
    hear: (raw: string): void => {
      heard = raw;
      if (room >= 0) timer ??= setTimeout(tellBatch, waitMs);
    },
    /** Sends what is left of the round's final text. */
    finish: tell,
    stop: (): void => clearTimeout(timer),
  };
}
