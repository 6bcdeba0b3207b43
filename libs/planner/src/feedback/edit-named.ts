import {
  anyOf,
  findAll,
  hasMixedCase,
  hasPhrase,
  pattern,
  textAfter,
} from "@tripmate/travel/parse/text";
import type { Wish } from "../reading/wishes.ts";
import { without, type Draft } from "./draft.ts";

const WANTS_ANOTHER = anyOf(`
  (?:different|another|other) (?:hotel|stay), change the hotel,
  (?:don'?t|do not) like (?:the|that|this) (?:hotel|stay)`);
const ANOTHER_STAY = pattern`\b${WANTS_ANOTHER}s?\b`;

const isSameName = (a: string, b: string) => hasPhrase(a, b) || hasPhrase(b, a);

/** The stop named after a span, as in "another hotel in Kyoto". */
function stopAfter(draft: Draft, after: string): string | undefined {
  const [clause = ""] = after.split(/[.,;]| and /);
  return draft.visits.find(({ place }) => hasPhrase(clause, `in ${place.name}`))?.place.name;
}

function avoid({ reading: { wishes } }: Draft, name: string): void {
  wishes.avoid = [...without(wishes.avoid, name), name];
  wishes.include = wishes.include.filter((wanted) => !isSameName(wanted, name));
  wishes.stays = wishes.stays.filter((stay) => !isSameName(stay.name, name));
}

function chooseStay(draft: Draft, name: string, after: string, replaced: string | undefined): void {
  const { wishes } = draft.reading;
  const known = draft.state.findings.hotel_agent?.options.find((option) =>
    hasPhrase(option.name, name),
  );
  const inName = draft.visits.find(({ place }) => hasPhrase(name, place.name)) ?? draft.visits[0];
  const place = stopAfter(draft, after) ?? replaced ?? known?.place ?? inName?.place.name ?? "";
  wishes.avoid = wishes.avoid.filter((avoided) => !isSameName(avoided, name));
  wishes.stays = [...wishes.stays.filter((stay) => stay.place !== place), { place, name }];
}

/** Gives the sights at hand their own capitals, by which a name is recognised. Offsets hold. */
export function spellAsKnown({ state }: Draft, text: string): string {
  const sights = state.findings.itinerary_agent?.places.flatMap((place) => place.sights) ?? [];
  const lower = text.toLowerCase();
  if (lower.length !== text.length) return text;
  let spelled = hasMixedCase(text) ? text : lower;
  for (const { name } of sights) {
    const start = lower.indexOf(name.toLowerCase());
    if (start < 0 || !hasPhrase(text, name)) continue;
    spelled = spelled.slice(0, start) + name + spelled.slice(start + name.length);
  }
  return spelled;
}

/** Sights and hotels by name. One that is ruled out must be in the draft. */
export function editNamed(draft: Draft, text: string, named: readonly Wish[]): void {
  const { wishes } = draft.reading;
  const stays = [...(draft.state.plan?.stays ?? []), ...wishes.stays];
  const sights = [
    ...(draft.state.plan?.days ?? []).flatMap((day) => day.activities.map(({ name }) => name)),
    ...wishes.include,
  ];
  const dropped = named.filter(({ kind }) => kind === "avoid");
  const replaced = stays.find((stay) => dropped.some(({ name }) => hasPhrase(stay.name, name)));
  const choosesAStay = named.some(({ kind }) => kind === "stay");

  for (const wish of named) {
    const { kind, name } = wish;
    const inDraft = [...sights, ...stays.map((stay) => stay.name)].some((other) =>
      hasPhrase(other, name),
    );
    if (kind === "avoid" && !inDraft && !choosesAStay) {
      // A name in lower case may be no name at all, and is left over like any other remark.
      if (!/\p{Lu}/u.test(name)) continue;
      draft.problems.push(`"${name}" is not in the draft.`);
    } else if (kind === "avoid") {
      avoid(draft, name);
    } else if (kind === "stay" || (kind === "substitute" && replaced)) {
      chooseStay(draft, name, textAfter(text, wish), replaced?.place);
    } else {
      wishes.include = [...without(wishes.include, name), name];
      wishes.avoid = wishes.avoid.filter((avoided) => !isSameName(avoided, name));
    }
    draft.understood.push(wish);
  }

  for (const request of choosesAStay ? [] : findAll(text, ANOTHER_STAY)) {
    const place = stopAfter(draft, textAfter(text, request));
    const current = stays.filter((stay) => place === undefined || stay.place === place);
    for (const stay of current) avoid(draft, stay.name);
    if (current.length > 0) draft.understood.push(request);
  }
}
