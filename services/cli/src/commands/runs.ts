import { PlanFormat, ROUTES, type Run, type RunStep, type Share } from "@tripmate/contracts";
import { sizeOfPlan } from "@tripmate/travel/render/size";
import type { Session } from "../fleet/client.ts";
import { exitCodeFor } from "../planning/outcome.ts";
import { printableActor } from "../terminal/actor.ts";
import { readAnswer, renderQuestion } from "../terminal/answer.ts";
import {
  printFields,
  printFile,
  printJson,
  printPage,
  printRows,
  shorten,
} from "../terminal/result.ts";
import { printable, say } from "../terminal/text.ts";
import { filtersIn, parseOptions, type JsonOption, type ListOptions } from "./options.ts";

export interface ExportOptions extends JsonOption {
  readonly format?: string;
  readonly startDate?: string;
}

const requestOf = (run: Run) =>
  run.query ?? run.trip_constraints?.destinations.map(({ name }) => name).join(", ") ?? "";

const describeStep = ({ name, status, error }: RunStep) =>
  `${name} (${error ? `left out: ${error.code}` : status})`;

function printRun(run: Run, { json }: JsonOption): void {
  if (json) {
    printJson(run);
    return;
  }
  const { usage, error, approval, question, decision, cancellation } = run;
  const tokens = usage.input_tokens + usage.output_tokens;
  printFields({
    Run: run.id,
    Status: run.status,
    Request: requestOf(run),
    Requester: run.requester?.name ?? run.requester?.id,
    "External id": run.external_id,
    Created: run.created_at,
    Planner: run.planner,
    Steps: run.steps.map(describeStep).join(", "),
    Usage: `${usage.model_calls} model calls, ${tokens} tokens, ${usage.cost_usd} USD`,
    Refusal: run.status === "blocked" ? run.final_response : null,
    Approval: approval && `${approval.id} (${approval.status})`,
    Decision: decision && `${decision.action} by ${printableActor(decision)} at ${decision.at}`,
    Cancelled: cancellation && `by ${printableActor(cancellation)} at ${cancellation.at}`,
    Error: error && `${error.code} in ${error.step}: ${error.message}`,
  });
  if (question) console.log(`\n${renderQuestion(question)}`);
}

export async function list({ client }: Session, options: ListOptions) {
  const query = parseOptions(ROUTES.listRuns.query, filtersIn(options));
  if (query.format === "csv") return printFile(await client.fetch("listRuns", { query }));
  printPage(await client.call("listRuns", { query }), options, {
    RUN: (run) => run.id,
    STATUS: (run) => run.status,
    CREATED: (run) => run.created_at,
    REQUESTER: ({ requester }) => shorten(requester?.id ?? "", 30),
    PLAN: ({ plan }) => (plan ? sizeOfPlan(plan) : ""),
    REQUEST: (run) => shorten(requestOf(run)),
  });
}

export async function show({ client }: Session, id: string, options: JsonOption) {
  printRun(await client.getRun(id), options);
}

/** Gives the exit code for how the run ended. */
export async function watch({ client }: Session, id: string, { json }: JsonOption) {
  for await (const event of client.stream(id)) {
    const { step, approval_id, action, code } = event.data;
    const details = [step, approval_id, action, code].filter((each) => typeof each === "string");
    if (json) printJson(event, 0);
    else printRows([[event.timestamp, event.type, ...details]]);
  }
  return exitCodeFor(await client.getRun(id));
}

export async function exportPlan({ client }: Session, id: string, options: ExportOptions) {
  const query = parseOptions(ROUTES.getPlan.query, {
    format: options.json ? PlanFormat.enum.json : options.format,
    start_date: options.startDate,
  });
  const reply = await client.fetch("getPlan", { params: { id }, query });
  const status = reply.headers.get("tripmate-run-status");
  if (status !== "completed") say(`This plan is not final: the run is ${status ?? "unknown"}.`);
  if (query.format === "json") {
    printJson(await reply.json());
    return;
  }
  // A calendar's lines must go on ending in CRLF.
  process.stdout.write((await reply.text()).split("\r\n").map(printable).join("\r\n"));
}

export async function answer(session: Session, id: string, typed: string, options: JsonOption) {
  const { client, letWork } = session;
  const { question } = await client.getRun(id);
  const text = readAnswer(typed, question?.options ?? []);
  printRun(await client.answer(id, text, { questionNumber: question?.number }), options);
  await letWork(id);
}

export async function cancel({ client }: Session, id: string, options: JsonOption) {
  printRun(await client.cancel(id), options);
}

export async function retry({ client, letWork }: Session, id: string, options: JsonOption) {
  printRun(await client.retry(id), options);
  await letWork(id);
}

/** The address alone is on stdout, for a script to take. */
function printShare(shared: Share, { json }: JsonOption): void {
  if (json) {
    printJson(shared);
    return;
  }
  console.log(printable(shared.url));
  const until = shared.expires_at ? ` until ${shared.expires_at.slice(0, 10)}` : "";
  say(`Anyone with this link can read the plan${until}, while the fleet is running.`);
}

export async function share({ client }: Session, id: string, options: JsonOption) {
  printShare(await client.share(id), options);
}

export async function link({ client }: Session, id: string, options: JsonOption) {
  printShare(await client.call("getShare", { params: { id } }), options);
}

export async function unshare({ client }: Session, id: string, { json }: JsonOption) {
  await client.withdrawShare(id);
  if (json) printJson({ id, withdrawn: true });
  else say(`No link opens ${id} now.`);
}

export async function remove({ client }: Session, id: string, { json }: JsonOption) {
  await client.delete(id);
  if (json) printJson({ id, deleted: true });
  else say(`Deleted ${id}.`);
}
