import { isSection } from "@tripmate/contracts";
import type { Rule } from "./check.ts";

/** A missing section takes its costs and its checks with it, so the other checks cannot tell. */
export const agentsAnswered: Rule = ({ findings }) => {
  const sections = Object.values(findings).filter(isSection);
  if (sections.length === 0) return null;
  return {
    problems: sections.flatMap(({ missing, gaps }) => (missing ? gaps : [])),
    passed: "No section is missing.",
  };
};
