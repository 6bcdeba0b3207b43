import type { Model } from "@tripmate/models";
import { useTools } from "@tripmate/tools/tools.fixture";
import { READING_TOOLS } from "@tripmate/reading/places/atlas";
import { understand } from "./understand.ts";

/** A Tuesday. */
export const TODAY = "2027-02-09";

/** Gives the requirements of a first request, over the real atlas and guide. */
export function useReader() {
  const tools = useTools(READING_TOOLS);
  return async (text: string, model?: Model) => {
    const setting = { today: TODAY, requirements: [], draft: null };
    return (await understand({ text, source: "request" }, setting, { tools, model })).requirements;
  };
}
