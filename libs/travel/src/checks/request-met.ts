import { withoutPolicy } from "../requirements.ts";
import type { Rule } from "./check.ts";

const LONGEST_QUOTE = 120;

export const requestMet: Rule = ({ plan }) => {
  const requirements = withoutPolicy(plan.requirements ?? []);
  const open = requirements.filter(({ status }) => status === "unchecked").length;
  return {
    problems: requirements.flatMap(({ quote, status, detail }) => {
      if (status !== "unmet" && status !== "unread") return [];
      const characters = Array.from(quote);
      const shown =
        characters.length > LONGEST_QUOTE
          ? `${characters.slice(0, LONGEST_QUOTE).join("")}…`
          : quote;
      return `${status === "unmet" ? "Not met" : "Not understood"}: "${shown}". ${detail}`;
    }),
    passed: `Nothing that was asked for is unmet or not understood${open > 0 ? `, and ${open} could not be checked` : ""}.`,
  };
};
