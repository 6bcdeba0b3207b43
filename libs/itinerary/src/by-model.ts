import type { Check, Plan, Prose } from "@tripmate/contracts";
import { type Model, PromptTooLong, UnreadableReply } from "@tripmate/models";
import { isRemoved } from "@tripmate/travel/edits/in-force";
import { sameName } from "@tripmate/travel/names";
import { listed, oneLine } from "@tripmate/travel/render/text";
import { assemble } from "./assemble.ts";
import { likelyLegs } from "./choosing/index.ts";
import { NOTHING_KEPT, type Kept } from "./choosing/kept.ts";
import { frameDays, LEAST_USEFUL_HOURS, type DayFrame } from "./frame.ts";
import { makesUntrustedClaim, trusted, trustedProse } from "./prose.ts";
import { itineraryQuestion, type Reply, sightsByDay } from "./question.ts";
import { eveningOut, fillDays } from "./schedule.ts";
import { settle } from "./settle.ts";
import { tasteOf } from "./taste.ts";
import { sightsAt, stopNames, type Trip } from "./trip.ts";
import { emptyDays, fits, unverifiedVisit, type FilledDay, type Visit } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

const MAX_CORRECTIONS = 2;
/** More days than this would not fit a small model's context, so code fills the rest. */
const MAX_DAYS_ASKED = 14;
const MAX_SIGHTS_A_DAY = 10;
const MAX_NAME_LENGTH = 100;

/** The checks that a different choice of sights can put right. */
const MODEL_CHECKS = ["day_count", "no_repeated_sights", "sights_in_place"];

export interface Composed {
  plan: Plan;
  prose: Prose;
}

function daysToAskAbout(trip: Trip, frames: readonly DayFrame[]) {
  const days = emptyDays(frames);
  const evening = eveningOut(days);
  const open = days.filter((day) =>
    trip.brief.business ? day === evening : day.frame.room >= LEAST_USEFUL_HOURS,
  );
  return { days, asked: open.slice(0, MAX_DAYS_ASKED), rest: open.slice(MAX_DAYS_ASKED) };
}

/** Looks in every stop, so that a sight put in the wrong town is caught rather than unverified. */
function visitNamed(trip: Trip, place: string, written: string): Visit[] {
  const text = oneLine(written).slice(0, MAX_NAME_LENGTH);
  const name = text.replace(/ ?\([^()]*\)$/, "");
  const known = [place, ...stopNames(trip)]
    .flatMap((stop) => sightsAt(trip, stop))
    .find((sight) => sameName(sight.name, text) || sameName(sight.name, name));
  if (known) return [known];
  return name === "" || makesUntrustedClaim(name) ? [] : [unverifiedVisit(name)];
}

/** Code always supplies every day, so a reply with the wrong days is reported here. */
function checkDaysAnswered(trip: Trip, reply: Reply, asked: readonly FilledDay[]): Check | null {
  const answered = reply.days.map(({ day }) => day);
  const missing = asked.map(({ frame }) => frame.day).filter((day) => !answered.includes(day));
  if (missing.length === 0 || trip.brief.business) return null;
  const detail = `The planner chose no sights for day ${listed(missing.map(String))}.`;
  return { name: "day_count", passed: false, detail };
}

function composeFrom(trip: Trip, reply: Reply, frames: readonly DayFrame[], kept: Kept): Composed {
  const taste = tasteOf(trip);
  const { days, asked, rest } = daysToAskAbout(trip, frames);
  const open = [...rest];
  for (const day of asked) {
    const answer = reply.days.find((entry) => entry.day === day.frame.day);
    const chosen = (answer?.sights ?? [])
      .flatMap((name) => visitNamed(trip, day.frame.place.name, name))
      .filter((visit) => !taste.avoids(visit))
      .filter(({ name }) => !isRemoved(name, day.frame.place.name, trip.brief))
      .slice(0, trip.brief.business ? 1 : MAX_SIGHTS_A_DAY);
    for (const visit of chosen) {
      if (fits(day.frame, [...day.visits, visit])) day.visits.push(visit);
    }
    // Rules make up for a sight that is closed or has no time, of which the model's note may speak.
    if (day.visits.length < chosen.length) open.push(day);
    else day.note = trusted(answer?.note ?? "", trip);
  }
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days, open);
  const prose = trustedProse(reply, trip);
  const plan = assemble(settle(trip, days, kept), prose);
  const failed = checkDaysAnswered(trip, reply, asked);
  const checks = plan.checks.map((check) => (check.name === failed?.name ? failed : check));
  const firstByRules = rest[0]?.frame.day;
  const assumptions = [
    ...plan.assumptions,
    ...(firstByRules ? [`From day ${firstByRules} on, sights follow the guide's order.`] : []),
  ];
  return { plan: { ...plan, checks, assumptions }, prose };
}

function problemsOf({ plan }: Composed): string[] {
  return plan.checks
    .filter(({ name, passed }) => !passed && MODEL_CHECKS.includes(name))
    .map(({ detail }) => detail);
}

/** One call, and up to two more while checks fail. The attempt with the fewest failures stands. */
export async function composeByModel(
  trip: Trip,
  model: Model,
  current?: Plan,
  kept = NOTHING_KEPT,
): Promise<Composed> {
  const frames = frameDays(trip, likelyLegs(trip, kept), tasteOf(trip).hoursPerDay);
  const { asked } = daysToAskAbout(trip, frames);
  const attempt = async (extra: Record<string, unknown>): Promise<Composed> =>
    composeFrom(trip, await model.ask(itineraryQuestion(trip, asked, extra)), frames, kept);
  const daysOf = (plan: Plan) => sightsByDay(plan).slice(0, asked.at(-1)?.frame.day ?? 0);

  let best = await attempt(current ? { current: daysOf(current) } : {});
  for (let round = 0; round < MAX_CORRECTIONS && problemsOf(best).length > 0; round++) {
    try {
      const next = await attempt({ last_answer: daysOf(best.plan), problems: problemsOf(best) });
      if (problemsOf(next).length <= problemsOf(best).length) best = next;
    } catch (error) {
      // A draft with its failures shown is worth more than a failed run.
      if (error instanceof UnreadableReply || error instanceof PromptTooLong) break;
      throw error;
    }
  }
  return best;
}
