import { defineSpecialist, notNeeded, useful } from "@tripmate/agent";
import type { Brief, Place } from "@tripmate/contracts";
import { findCity } from "./find-city.ts";
import { lookUpWeather } from "./look-up.ts";
import { weatherSection } from "./section.ts";

function stayingIn(place: Place, brief: Brief): Brief {
  const { days } = brief;
  const nights = Math.max(0, days - 1);
  return { ...brief, stops: [{ place, destination: place.name, first_day: 1, days, nights }] };
}

export const agent = defineSpecialist({
  name: "weather_agent",
  title: "Weather",
  description: "Looks up the weather. Add it if dates or weather come up.",
  tools: ["get_current_weather", "get_forecast", "get_climate", "find_places"],
  usesModel: true,

  when({ brief, asked }) {
    if (asked) return useful("it is asked about");
    return brief.kind === "itinerary" && brief.month !== null
      ? useful("the request says when")
      : notNeeded("it is not asked about and no trip is dated");
  },

  dependsOn: ({ stops, start_date, month }) => [stops, start_date, month],

  async run({ brief, state, tools, model }) {
    const { query, today } = state.request;
    const mayFindCity = model && query && brief.stops.length === 0;
    const city = mayFindCity ? await findCity(query, model, tools) : null;
    return lookUpWeather(city ? stayingIn(city, brief) : brief, today, tools);
  },

  section: weatherSection,

  amendmentNeeds({ before: { brief: was }, after: { brief: now, findings } }) {
    const hasMoved = now.start_date !== was.start_date || now.month !== was.month;
    return findings.weather_agent && hasMoved ? "the weather for the new dates" : null;
  },
});
