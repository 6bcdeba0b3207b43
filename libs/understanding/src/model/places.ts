// The marks that name a place. A place must be in the atlas, and its name in the quote.
import type { Place } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { findNamed } from "@tripmate/travel/names";
import { isSamePlace } from "@tripmate/travel/places";
import { sightsOn } from "@tripmate/travel/sights";
import { isProminent, lookUpPlaces, lookUpSights, type ReadingTools } from "../places/atlas.ts";
import { locateSight, originClaim, placesIn, routeClaims, stopClaim } from "../places/claims.ts";
import { locate, type Located } from "../places/locate.ts";
import { worldAreaNamed } from "../places/world-areas.ts";
import type { Claim, Setting } from "../statement.ts";
import { Unfounded, type Evidence } from "./evidence.ts";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;
const LONGEST_NAME = { words: 3, characters: 8 };
const MOST_SPELLINGS = 200;

/** What in a quote could be a name as the atlas has it: phrases, and words without their case endings. */
function spellingsIn({ quote, language }: Evidence): string[] {
  const words = quote.match(/[\p{L}\p{M}]+/gu) ?? [];
  const slices = <Part>(parts: Part[], longest: number) =>
    parts.flatMap((_, from) =>
      Array.from({ length: Math.min(longest, parts.length - from) }, (__, more) =>
        parts.slice(from, from + more + 1),
      ),
    );
  const phrases = slices(words, LONGEST_NAME.words).map((phrase) => phrase.join(" "));
  const unspaced = (quote.match(UNSPACED) ?? []).flatMap((run) =>
    slices(Array.from(run), LONGEST_NAME.characters).map((part) => part.join("")),
  );
  const stems =
    language === "en"
      ? []
      : words
          .filter((word) => word.length > 3)
          .flatMap((word) => [word.slice(0, -1), word.slice(0, -2)]);
  return [
    ...phrases,
    ...unspaced,
    ...stems.flatMap((stem) => ["", "a", "а", "я", "ь"].map((ending) => stem + ending)),
  ].slice(0, MOST_SPELLINGS);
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
    const name = value.split(",")[0]?.trim() ?? "";
    const spellings = spellingsIn(evidence);
    const atlas = await lookUpPlaces(this.#tools, [value, name, ...spellings], true);
    const [qualified = [], bare = []] = [value, name].map((text) => atlas.get(text)?.matches);
    const country = /, ?([A-Z]{2})$/.exec(value)?.[1];
    const meant =
      qualified.length > 0
        ? qualified
        : bare.filter((match) => (country ?? match.country) === match.country);
    const located = locate({ text: name, matches: meant }, this.#stops);
    const written = spellings.findLast(
      (text) =>
        located && atlas.get(text)?.matches.some((match) => isSamePlace(match, located.place)),
    );
    if (!written && !evidence.has(name)) evidence.cannotConfirm(`the place ${name}`);
    if (!located) return null;

    // The writer is told of a namesake or a correction, unless their own words settle it.
    const asWritten = locate(
      { text: written ?? name, matches: atlas.get(written ?? name)?.matches ?? [] },
      this.#stops,
    );
    if (asWritten && isSamePlace(asWritten.place, located.place)) {
      return evidence.language === "en" || asWritten.choices
        ? asWritten
        : { place: located.place, note: null };
    }
    const note = `"${evidence.quote}" is taken as ${located.place.name}, ${located.place.country_name}.`;
    return { place: located.place, note };
  }

  async origin(value: string, evidence: Evidence): Promise<Claim[]> {
    return [originClaim(value.split(",")[0] ?? value, await this.#find(value, evidence))];
  }

  async stop(value: string, evidence: Evidence, only = false): Promise<Claim[]> {
    const name = value.split(",")[0] ?? value;
    const tour = evidence.has(name) ? await routeClaims(name, this.#stops, this.#tools) : null;
    if (tour) return tour;
    if (worldAreaNamed(name) && !evidence.has(name)) evidence.cannotConfirm(`the place ${name}`);
    const located = worldAreaNamed(name) ? null : await this.#find(value, evidence);
    if (located) this.#stops.push(located.place);
    return [stopClaim(name, located, { only })];
  }

  /** A stop that has been found already, or else one that the quote names. */
  async known(value: string, evidence: Evidence): Promise<Place> {
    const name = value.split(",")[0]?.trim() ?? "";
    const place =
      this.#stops.find((stop) => stop.name === name) ??
      (await this.#find(value.trim(), evidence))?.place;
    if (!place) throw new Unfounded(`The atlas has no place called "${name}".`);
    return place;
  }

  #inDraft(name: string): string | undefined {
    const plan = this.#setting.draft?.plan;
    return findNamed([...(plan?.days.flatMap(sightsOn) ?? []), ...(plan?.stays ?? [])], name)?.name;
  }

  async sight(name: string, evidence: Evidence) {
    const words = name.split(" ").filter((word) => word.length > 3);
    if (!evidence.has(name) && !words.some((word) => evidence.has(word)))
      evidence.cannotConfirm(`the sight ${name}`);
    const guide = await lookUpSights(this.#tools, [name]);
    const sight = await locateSight(name, guide.get(name) ?? [], this.#stops, this.#tools);
    return { ...sight, name: this.#inDraft(name) ?? sight.name };
  }

  async avoid(value: string, evidence: Evidence): Promise<Claim[]> {
    const name = value.split(",")[0] ?? value;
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
