import { isDeepStrictEqual } from "node:util";
import {
  isSection,
  type AgentProfile,
  type Brief,
  type Findings,
  type Plan,
  type TripState,
} from "@tripmate/contracts";
import { ownSection } from "@tripmate/itinerary/sections";
import { hasPhrase } from "@tripmate/travel/parse/text";
import type { Roster } from "./node-worker.ts";
import { notNeeded, required, useful, type Specialist } from "./specialist.ts";

/** What `trip` fields can name, which no reader has looked through for keywords. */
const NAMING_KINDS = ["need", "interest", "purpose"];

/**
 * The specialist that a profile describes. Its findings are a section of the plan as they stand.
 * It may have read those of `leader`, which it runs behind, so they go stale together.
 */
export function specialistFrom(profile: AgentProfile, leader?: Specialist): Specialist {
  const { name, title, description, when } = profile;
  const keywords = when === "always" ? [] : when.keywords;
  const dependsOn = (brief: Brief, draft: Plan | null = null, findings: Findings = {}) => [
    profile.depends_on.map((field) => brief[field]),
    leader?.dependsOn(brief, draft, findings),
  ];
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
  function followersOf(leader?: Specialist): Specialist[] {
    const name = leader?.name ?? "supervisor_agent";
    return [...waiting].filter(({ after }) => after === name).flatMap((one) => place(one, leader));
  }
  function place(profile: AgentProfile, leader?: Specialist): Specialist[] {
    if (!waiting.delete(profile)) return [];
    const agent = specialistFrom(profile, leader);
    return [agent, ...followersOf(agent)];
  }
  const first = followersOf();
  const middle = builtIn.slice(0, -1).flatMap((agent) => [agent, ...followersOf(agent)]);
  const leads = ({ after }: AgentProfile) => !outside.some(({ name }) => name === after);
  const last = [...[...waiting].filter(leads), ...waiting].flatMap((one) => place(one));
  return [...first, ...middle, ...last, ...builtIn.slice(-1)];
}

/** The specialists that a run was given, in running order. */
export const teamOf = ({ state, roster }: { state: TripState; roster: Roster }): Specialist[] =>
  lineUp(roster.builtIn, state.outside_agents);
