import { isFromPolicy } from "../requirements.ts";
import type { Rule } from "./check.ts";

export const withinPolicy: Rule = ({ plan: { requirements = [] }, brief }) => {
  if (!brief.policy) return null;
  const detailsOf = (status: string) =>
    requirements
      .filter((one) => isFromPolicy(one) && one.status === status)
      .map(({ detail }) => detail);
  return {
    problems: detailsOf("unmet"),
    passed: ["The plan breaks no rule of the travel policy.", ...detailsOf("unchecked")].join(" "),
  };
};
