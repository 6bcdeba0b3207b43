import type { Plan } from "@tripmate/contracts";

/** Every plan of an earlier version has a check that speaks of findings, and no later plan does. */
const isOld = ({ checks }: Plan) =>
  checks.some(({ name, detail }) => name === "traceable" && detail.includes("finding"));

/** The API gives a plan as it was stored. Only an old one needs the code that rewords it. */
export async function toShow(plan: Plan | null): Promise<Plan | null> {
  if (!plan || !isOld(plan)) return plan;
  const { inPlainWords } = await import("@tripmate/travel/render/old-words");
  return inPlainWords(plan);
}
