import type { Duration } from "@tripmate/travel/parse/durations";
import { anyOf, fold, pattern, textAfter, textBefore } from "@tripmate/travel/parse/text";
import type { VisitTools } from "../brief/candidates.ts";
import { weightOf, type Visit } from "../brief/visits.ts";
import { lengthBeside } from "../reading/length.ts";
import { locate } from "../reading/locate.ts";
import type { PlaceMention } from "../reading/place-mentions.ts";
import { settle, type Draft } from "./draft.ts";
import { addDestination, removeVisits, type Opening } from "./edit-stops.ts";
import { setStayLength, shiftTime } from "./edit-stay-length.ts";

const CHANGED_FROM = pattern`\b(?:change|switch)(?: from)? $`;
const NOTHING_BUT = anyOf("only, just, destination (?:to|is|should be), make it");
const TAKES_OVER = pattern`\b${NOTHING_BUT}(?: (?:go to|visit|do|stay in))? $`;
const NOT_NEEDED = "(?:is|are)(?: not|n'?t) (?:needed|necessary|wanted)";
const UNWANTED_AFTER = pattern`^ (?:${NOT_NEEDED}|can go$|is out\b)`;
const JOINS = pattern`\b(?:also|plus|(?:what|how) about|stop (?:in|at))(?: \w+)? $`;

/** One place in the feedback, with the stops that it names. */
interface Target {
  mention: PlaceMention;
  visits: Visit[];
  before: string;
  after: string;
}

function isCalled(name: string, { text, matches }: PlaceMention): boolean {
  return fold(name) === fold(text) || matches[0]?.name === name;
}

function isLeaving({ mention, before, after }: Target): boolean {
  if (/^ instead\b/i.test(after)) return false;
  const changed = CHANGED_FROM.test(before) && /^ (?:to|for)\b/i.test(after);
  return mention.cue === "avoid" || changed || UNWANTED_AFTER.test(after);
}

function setOrigin(draft: Draft, mention: PlaceMention): void {
  const { note, ...origin } = locate(mention);
  draft.understood.push(mention);
  if (!origin.place) {
    draft.problems.push(`The atlas has no place called "${origin.name}".`);
    return;
  }
  // A budget that took the old origin's currency must not change its worth.
  if (draft.reading.budget) draft.reading.budget.currency ??= draft.brief.currency;
  draft.reading.origin = origin;
  settle(draft, "Origin", note);
}

/** Removes the stops that are ruled out, and returns the room that they leave. */
function dropPlaces(draft: Draft, leaving: readonly Target[]): Opening[] {
  const { reading } = draft;
  return leaving.flatMap(({ mention, visits }) => {
    const [first] = visits;
    const unlocated = reading.destinations.find(
      ({ name, place }) => !place && isCalled(name, mention),
    );
    if (!first && !unlocated) return [];
    draft.understood.push(mention);
    reading.destinations = reading.destinations.filter((destination) => destination !== unlocated);
    const index = first ? draft.visits.indexOf(first) : null;
    removeVisits(draft, visits);
    return [{ index, weight: weightOf(visits) || null }];
  });
}

/** Whether the wanted places are to be the whole trip: "only Kyoto", "go to Rome instead". */
function takesOver({ mention, before, after }: Target): boolean {
  return (
    mention.matches.length > 0 &&
    (TAKES_OVER.test(before) || /^ (?:instead(?! of)|only)\b/i.test(after))
  );
}

function isInvited({ mention, before, after }: Target): boolean {
  return (
    ["to", "visit"].includes(mention.cue) ||
    JOINS.test(before) ||
    /^ (?:too|as well)\b/i.test(after)
  );
}

/** Empties the trip of all but the wanted places, and returns an equal opening for each. */
function clearTrip(draft: Draft, wanted: readonly Target[]): Opening[] {
  const kept = wanted.flatMap(({ visits }) => visits);
  const others = draft.visits.filter((visit) => !kept.includes(visit));
  removeVisits(draft, others);
  draft.understood.push(...wanted.map(({ mention }) => mention));
  return wanted.map((_, index) => ({ index, weight: draft.days / wanted.length }));
}

/** Applies what the feedback says of places: the origin, stops to drop or add, and their days. */
export async function editPlaces(
  draft: Draft,
  feedback: { text: string; mentions: readonly PlaceMention[]; lengths: readonly Duration[] },
  tools: VisitTools,
): Promise<void> {
  const { text, mentions, lengths } = feedback;
  const targets = mentions.map((mention) => ({
    mention,
    visits: draft.visits.filter(
      ({ place, destination }) => isCalled(place.name, mention) || isCalled(destination, mention),
    ),
    before: textBefore(text, mention),
    after: textAfter(text, mention),
  }));
  const leaving = targets.filter(isLeaving);
  const oldOrigin = leaving.find(({ mention }) =>
    isCalled(draft.reading.origin?.name ?? "", mention),
  );
  const staying = targets.filter(
    (target) => !leaving.includes(target) && target.mention.cue !== "aside",
  );
  const start = staying.find(({ mention }) => mention.cue === "from") ?? (oldOrigin && staying[0]);
  if (start) setOrigin(draft, start.mention);
  if (start && oldOrigin) draft.understood.push(oldOrigin.mention);

  const wanted = staying.filter((target) => target !== start);
  const replacesAll = leaving.length === 0 && wanted.some(takesOver);
  const openings = replacesAll ? clearTrip(draft, wanted) : dropPlaces(draft, leaving);
  let added: Visit[] = [];
  for (const target of wanted) {
    const { mention, visits, before } = target;
    const length = lengthBeside(text, mention, lengths);
    if (visits.length > 0) {
      if (length) setStayLength(draft, text, visits, length, false);
      const dealtWith =
        length !== undefined || shiftTime(visits, before) || mention.cue === "visit";
      if (dealtWith) draft.understood.push(mention);
      continue;
    }
    const countries = draft.visits.map((visit) => visit.place.country);
    const { place, ...located } = locate(mention, countries);
    const hasRoom = openings.length > 0 || draft.brief.stops.length === 0;
    const followsAnAddition = mention.listed && added.length > 0;
    if (!place || !(isInvited(target) || hasRoom || length || followsAnAddition)) continue;
    const opening = openings.shift() ?? { index: null, weight: null };
    added = await addDestination(draft, { ...located, place }, opening, tools);
    draft.understood.push(mention);
    if (length) setStayLength(draft, text, added, length, true);
  }
}
