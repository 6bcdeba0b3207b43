import { isDeepStrictEqual } from "node:util";
import { isSection, type AgentProfile, type Brief, type TripState } from "@tripmate/contracts";
import { ownSection } from "@tripmate/itinerary/sections";
import { hasPhrase } from "@tripmate/travel/parse/text";
import type { Roster } from "./node-worker.ts";
import { notNeeded, required, useful, type Specialist } from "./specialist.ts";

/** What `trip` fields can name, which no reader has looked through for keywords. */
const NAMING_KINDS = ["need", "interest", "purpose"];

/** The specialist that a profile describes. Its findings are a section of the plan as they stand. */
export function specialistFrom(profile: AgentProfile): Specialist {
  const { name, title, description, when } = profile;
  const keywords = when === "always" ? [] : when.keywords;
  const dependsOn = (brief: Brief) => profile.depends_on.map((field) => brief[field]);
  return {
    name,
    title,
    description,
    keywords,
    dependsOn,
    section: (trip) => ownSection(name, trip),

    when({ brief, asked }) {
      if (when === "always") return required("it always runs");
      if (asked) return required("the request asks for it");
      const isNamed = brief.requirements.some(
        ({ kind, quote }) =>
          NAMING_KINDS.includes(kind) && keywords.some((keyword) => hasPhrase(quote, keyword)),
      );
      return isNamed ? useful("it comes up") : notNeeded("it does not come up");
    },

    amend({ before, after }) {
      const found = after.findings[name];
      const stands = isDeepStrictEqual(dependsOn(before.brief), dependsOn(after.brief));
      if (!isSection(found) || found.missing || stands) return Promise.resolve(null);
      const gap = `${found.title} was worked out before the trip was amended, and may no longer fit.`;
      return Promise.resolve({ ...found, gaps: [...found.gaps, gap] });
    },
  };
}

/**
 * Each outside agent goes behind the one that it names, and behind those already placed there.
 * With none named, or one that is gone, it goes last before the itinerary agent.
 */
export function lineUp(builtIn: readonly Specialist[], outside: readonly AgentProfile[]) {
  const waiting = new Set(outside.toSorted((a, b) => a.name.localeCompare(b.name, "en")));
  function followersOf(leader: string): Specialist[] {
    return [...waiting].filter(({ after }) => after === leader).flatMap(place);
  }
  function place(profile: AgentProfile): Specialist[] {
    return waiting.delete(profile) ? [specialistFrom(profile), ...followersOf(profile.name)] : [];
  }
  const first = followersOf("supervisor_agent");
  const middle = builtIn.slice(0, -1).flatMap((agent) => [agent, ...followersOf(agent.name)]);
  const leads = ({ after }: AgentProfile) => !outside.some(({ name }) => name === after);
  const last = [...[...waiting].filter(leads), ...waiting].flatMap(place);
  return [...first, ...middle, ...last, ...builtIn.slice(-1)];
}

/** The specialists that a run was given, in running order. */
export const teamOf = ({ state, roster }: { state: TripState; roster: Roster }): Specialist[] =>
  lineUp(roster.builtIn, state.outside_agents);
