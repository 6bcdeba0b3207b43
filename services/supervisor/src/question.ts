import type { Brief, InputQuestion, Requirement, TripState } from "@tripmate/contracts";
import { statesALimit } from "@tripmate/understanding/brief/gaps";
import { allOf } from "@tripmate/travel/requirements";
import { likelyDestinations } from "./destinations.ts";
import type { SupervisorInput } from "./input.ts";

function choiceIn(one: Requirement): InputQuestion | null {
  const { choices: options, kind } = one;
  if (!options) return null;
  if (kind !== "stop") {
    return {
      text: `The request says both ${options.map((option) => `"${option}"`).join(" and ")}. Which holds?`,
      options,
    };
  }
  return {
    text: options.includes(one.name)
      ? "Which of these places should the trip go to?"
      : `Which ${one.name} do you mean?`,
    options,
  };
}

/** The one thing most worth asking: where the trip goes, and then what was left open to two readings. */
export async function questionAbout(
  brief: Brief,
  request: TripState["request"],
  tools: SupervisorInput["tools"],
): Promise<InputQuestion | null> {
  if (!brief.wants_trip || brief.gaps.some(statesALimit)) return null;
  const lost = allOf(brief.requirements, "other").find(
    ({ about, name }) => about === "stop" && name,
  );
  if (brief.stops.length === 0) {
    const opening = lost ? `No place called "${lost.name ?? ""}" was found. ` : "";
    return {
      text: `${opening}Where would you like to go?`,
      options: await likelyDestinations(brief, request, tools),
    };
  }
  const open = brief.requirements.flatMap((one) => choiceIn(one) ?? []);
  return open[0] ?? null;
}
