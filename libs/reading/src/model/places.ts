// The marks that name a place. A place must be in the atlas, and its name in the quote.
import type { Place } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { findNamed } from "@tripmate/travel/names";
import { isSamePlace } from "@tripmate/travel/places";
import { sightsOn } from "@tripmate/travel/sights";
import { isProminent, lookUpPlaces, lookUpSights, type ReadingTools } from "../places/atlas.ts";
import { locateSight, originClaim, placesIn, stopClaim } from "../places/claims.ts";
import { locate, type Located } from "../places/locate.ts";
import { worldAreaNamed } from "../places/world-areas.ts";
import type { Claim, Setting } from "../statement.ts";
import { Unfounded, type Evidence } from "./evidence.ts";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;
const LONGEST_NAME = { words: 3, characters: 8 };
const MOST_SPELLINGS = 200;
const SHORTEST_TELLING_WORD = 4;
/** What a name may end in once its case ending is cut. All but the first two are Cyrillic. */
const PLAIN_ENDINGS = ["", "a", "а", "я", "ь"];

const isTelling = (word: string) => word.length >= SHORTEST_TELLING_WORD;

/** "Rome" of "Rome, IT". */
const nameIn = (value: string) => value.split(",")[0] ?? value;

/** Every run of neighbouring parts, up to a length. */
function runsOf(parts: string[], longest: number): string[][] {
  const runs: string[][] = [];
  for (let from = 0; from < parts.length; from++) {
    const furthest = Math.min(from + longest, parts.length);
    for (let to = from + 1; to <= furthest; to++) runs.push(parts.slice(from, to));
  }
  return runs;
}

function withoutCaseEnding(word: string): string[] {
  const stems = [word.slice(0, -1), word.slice(0, -2)];
  return stems.flatMap((stem) => PLAIN_ENDINGS.map((ending) => stem + ending));
}

/** What in a quote could be a name as the atlas has it: phrases, and words without their case endings. */
function spellingsIn({ quote, language }: Evidence): string[] {
  const words = quote.match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
  const phrases = runsOf(words, LONGEST_NAME.words).map((phrase) => phrase.join(" "));
  const unspaced = (quote.match(UNSPACED) ?? [])
    .flatMap((stretch) => runsOf(Array.from(stretch), LONGEST_NAME.characters))
    .map((characters) => characters.join(""));
  const uninflected = language === "en" ? [] : words.filter(isTelling).flatMap(withoutCaseEnding);
  return [...phrases, ...unspaced, ...uninflected].slice(0, MOST_SPELLINGS);
}

/** Finds the places of one text, each in the light of those before it. */
export class PlaceFinder {
  readonly #tools: ReadingTools;
  readonly #setting: Setting;
  readonly #stops: Place[];

  constructor(setting: Setting, tools: ReadingTools) {
    this.#tools = tools;
    this.#setting = setting;
    this.#stops = placesIn(setting);
  }

  /** Null when the words name a place that the atlas lacks. */
  async #find(value: string, evidence: Evidence): Promise<Located | null> {
    const name = nameIn(value).trim();
    const spellings = spellingsIn(evidence);
    const atlas = await lookUpPlaces(this.#tools, [value, name, ...spellings], true);
    const matchesOf = (text: string) => atlas.get(text)?.matches ?? [];
    const qualified = matchesOf(value);
    const country = /, ?([A-Z]{2})$/.exec(value)?.[1];
    const meant =
      qualified.length > 0
        ? qualified
        : matchesOf(name).filter((match) => (country ?? match.country) === match.country);
    const located = locate({ text: name, matches: meant }, this.#stops);
    const written = spellings.findLast(
      (text) => located && matchesOf(text).some((match) => isSamePlace(match, located.place)),
    );
    if (!written && !evidence.has(name)) evidence.cannotConfirm(`the place ${name}`);
    if (!located) return null;

    // The writer is told of a namesake or a correction, unless their own words settle it.
    const text = written ?? name;
    const asWritten = locate({ text, matches: matchesOf(text) }, this.#stops);
    if (asWritten && isSamePlace(asWritten.place, located.place)) {
      return evidence.language === "en" || asWritten.choices
        ? asWritten
        : { place: located.place, note: null };
    }
    const note = `"${evidence.quote}" is taken as ${located.place.name}, ${located.place.country_name}.`;
    return { place: located.place, note };
  }

  async origin(value: string, evidence: Evidence): Promise<Claim[]> {
    return [originClaim(nameIn(value), await this.#find(value, evidence))];
  }

  async stop(value: string, evidence: Evidence, only = false): Promise<Claim[]> {
    const name = nameIn(value);
    if (worldAreaNamed(name) && !evidence.has(name)) evidence.cannotConfirm(`the place ${name}`);
    const located = worldAreaNamed(name) ? null : await this.#find(value, evidence);
    if (located) this.#stops.push(located.place);
    return [stopClaim(name, located, { only })];
  }

  /** A stop that has been found already, or else one that the quote names. */
  async known(value: string, evidence: Evidence): Promise<Place> {
    const name = nameIn(value).trim();
    const place =
      this.#stops.find((stop) => stop.name === name) ??
      (await this.#find(value.trim(), evidence))?.place;
    if (!place) throw new Unfounded(`No place called "${name}" is known.`);
    return place;
  }

  #inDraft(name: string): string | undefined {
    const plan = this.#setting.draft?.plan;
    return findNamed([...(plan?.days.flatMap(sightsOn) ?? []), ...(plan?.stays ?? [])], name)?.name;
  }

  async sight(name: string, evidence: Evidence) {
    const words = name.split(" ").filter(isTelling);
    if (!evidence.has(name) && !words.some((word) => evidence.has(word))) {
      evidence.cannotConfirm(`the sight ${name}`);
    }
    const guide = await lookUpSights(this.#tools, [name]);
    const sight = await locateSight(name, guide.get(name) ?? [], this.#stops, this.#tools);
    return { ...sight, name: this.#inDraft(name) ?? sight.name };
  }

  async avoid(value: string, evidence: Evidence): Promise<Claim[]> {
    const name = nameIn(value);
    const matches = isKind(name)
      ? []
      : ((await lookUpPlaces(this.#tools, [value])).get(value)?.matches ?? []);
    if (matches.some(isProminent) || this.#stops.some((stop) => stop.name === name)) {
      const place = (await this.#find(value, evidence))?.place ?? null;
      return [{ kind: "avoid", name: place?.name ?? name, place }];
    }
    const isProperName = this.#inDraft(name) !== undefined || /\p{Lu}/u.test(name);
    if (isProperName && !isKind(name)) await this.sight(name, evidence);
    return [{ kind: "avoid", name, place: null }];
  }
}
