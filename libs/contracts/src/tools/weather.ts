import { z } from "zod";
import { CountryCode, Gaps, IsoDate } from "../basics.ts";
import { WeatherReport } from "../findings.ts";
import { HOUR, type ToolContracts } from "./contract.ts";

const Where = z.object({
  city: z.string().min(1).max(100).describe("A city's name alone, such as Porto"),
  country: CountryCode.optional(),
  latitude: z.number().min(-90).max(90).optional(),
  longitude: z.number().min(-180).max(180).optional(),
});

const Reports = z.object({ reports: z.array(WeatherReport), gaps: Gaps });

export const WEATHER_TOOLS = {
  get_current_weather: {
    server: "weather",
    description: "The weather in a city now.",
    input: Where,
    output: Reports,
    cacheSeconds: HOUR / 4,
  },
  get_forecast: {
    server: "weather",
    description:
      "Daily weather for a city, by default for the coming days. " +
      "Dates past the forecast horizon get typical weather, labelled as such.",
    input: Where.extend({ start_date: IsoDate.optional(), end_date: IsoDate.optional() }),
    output: Reports,
    cacheSeconds: 3 * HOUR,
  },
} satisfies ToolContracts;
