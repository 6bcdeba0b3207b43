import type { ResumeRequest, Run, RunRequest } from "@tripmate/contracts";
import type { Fleet } from "../harness/index.ts";

export const ROME = "Plan 4 days in Rome from London";

export async function draftOf({ client }: Fleet, request: string | RunRequest): Promise<Run> {
  const { id } = await client.submit(typeof request === "string" ? { query: request } : request);
  return client.wait(id);
}

export async function afterDeciding({ client }: Fleet, run: Run, decision: ResumeRequest) {
  await client.decide(run.approval?.id ?? "", decision);
  return client.wait(run.id);
}

export const stepsOf = ({ steps }: Run, agent: string) =>
  steps.filter(({ name }) => name === agent);

export const sectionOf = ({ plan }: Run, agent: string) =>
  plan?.sections?.find((section) => section.agent === agent);

export const textsOf = (run: Run, agent: string) =>
  sectionOf(run, agent)?.items.map(({ text }) => text);
