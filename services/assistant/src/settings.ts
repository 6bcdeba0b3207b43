import { setting } from "@tripmate/platform";
import { z } from "zod";

export const AssistantSettings = z.object({
  TRIPMATE_ASSISTANT_MAX_ROUNDS: setting.wholeNumber(1, 50).default(8),
  TRIPMATE_ASSISTANT_TOOL_TIMEOUT_SECONDS: setting.positiveNumber.max(3600).default(180),
});
