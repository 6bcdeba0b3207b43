import { totalUsage } from "@tripmate/engine";
import type { StepContext } from "@tripmate/engine/worker";
import type { ModelScope } from "@tripmate/models";
import { Failure } from "@tripmate/platform";

/** Ties a step's model calls to its signal, its usage record and the run's cap on tokens. */
export function modelScopeOf(step: StepContext<unknown>, maxTokens: number): ModelScope {
  const earlier = totalUsage(step.run);
  let spent = earlier ? earlier.inputTokens + earlier.outputTokens : 0;
  return {
    signal: step.signal,
    beforeModelCall() {
      if (spent < maxTokens) return;
      const message = `The run has used ${spent} tokens, and its cap is ${maxTokens}.`;
      throw new Failure("token_cap_reached", message, { kind: "give_up" });
    },
    recordUsage(usage) {
      spent += usage.inputTokens + usage.outputTokens;
      step.recordUsage({ ...usage, calls: 1, costUsd: usage.costUsd ?? 0 });
    },
  };
}
