import { briefOf, defineAgent } from "@tripmate/agent";
import type { Brief, Place } from "@tripmate/contracts";
import { findCity } from "./find-city.ts";
import { lookUpWeather } from "./look-up.ts";

function stayingIn(place: Place, brief: Brief): Brief {
  const { days } = brief;
  const nights = Math.max(0, days - 1);
  return { ...brief, stops: [{ place, destination: place.name, first_day: 1, days, nights }] };
}

export const agent = defineAgent({
  node: "weather_agent",
  tools: ["get_current_weather", "get_forecast", "get_climate", "find_places"],

  async run({ state, tools }) {
    const weather = await lookUpWeather(briefOf(state), state.request.today, tools);
    return { findings: { ...state.findings, weather_agent: weather } };
  },

  async runWithModel({ state, tools, model }) {
    const brief = briefOf(state);
    const { query, today } = state.request;
    const city = query && brief.stops.length === 0 ? await findCity(query, model, tools) : null;
    const weather = await lookUpWeather(city ? stayingIn(city, brief) : brief, today, tools);
    return { findings: { ...state.findings, weather_agent: weather } };
  },
});
