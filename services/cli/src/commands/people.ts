import { Requester, ROUTES, type TripFigures } from "@tripmate/contracts";
import { reportCells } from "@tripmate/travel/render/report";
import { counted } from "@tripmate/travel/render/text";
import { UsageError } from "../exit.ts";
import type { Session } from "../fleet/client.ts";
import { printJson, printRows, shorten } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import { parseOptions, periodIn, type JsonOption, type PeriodOptions } from "./options.ts";

const HEADINGS = ["TRIPS", "SPEND", "CO2E", "TIME TO DECIDE", "WITHIN POLICY"];

function rowOf(label: string, figures: TripFigures): string[] {
  const { trips, spend, co2e, timeToDecide, withinPolicy } = reportCells(figures);
  return [shorten(label, 40), trips, spend.join(" + "), co2e, timeToDecide, withinPolicy];
}

export async function report({ client }: Session, options: PeriodOptions & JsonOption) {
  const query = parseOptions(ROUTES.getReport.query, periodIn(options));
  const reply = await client.call("getReport", { query });
  if (reply.partial) {
    say("These figures are partial: only the newest trips count. Narrow the dates.");
  }
  if (options.json) {
    printJson(reply);
    return;
  }
  const months = reply.by_month.map((row) => rowOf(row.month, row));
  printRows([["MONTH", ...HEADINGS], ...months, rowOf("All", reply.total)]);
  console.log();
  const people = reply.by_requester.map((row) => rowOf(row.requester?.id ?? "(none)", row));
  printRows([["REQUESTER", ...HEADINGS], ...people]);
  if (reply.requesters_left_out > 0) say(`And ${reply.requesters_left_out} with fewer trips.`);
}

/** One call erases only so many runs, so this calls until none is left. */
export async function erase({ client }: Session, id: string, { json }: JsonOption) {
  if (!Requester.shape.id.safeParse(id).success) throw new UsageError("Give a requester's id.");
  const done = { runs_erased: 0, runs_stopped: 0, complete: false };
  while (!done.complete) {
    const erasure = await client.call("eraseRequester", { params: { id } });
    done.runs_erased += erasure.runs_erased;
    done.runs_stopped += erasure.runs_stopped;
    done.complete = erasure.complete;
    if (!done.complete) say(`Erased ${counted(done.runs_erased, "run")} so far.`);
  }
  if (json) printJson(done);
  else if (done.runs_erased === 0) say("No run has this requester. The id must match exactly.");
  else {
    say(`Erased ${counted(done.runs_erased, "run")}, of which ${done.runs_stopped} had not ended.`);
  }
}
