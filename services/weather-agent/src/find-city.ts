import type { Place } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";
import { z } from "zod";

const INSTRUCTIONS = `Which one city does the request ask about the weather in?
Give the city's name alone. For a landmark, give the city that it is in.
If the request points to no particular place, give null.`;

const City = z.object({ city: z.string().nullable() });

/** The model only proposes a name: the weather tools get the place that the atlas finds for it. */
export async function findCity(
  request: string,
  model: Model,
  tools: Tools<"find_places">,
): Promise<Place | undefined> {
  const { city } = await model.ask({
    name: "city",
    instructions: INSTRUCTIONS,
    data: { request },
    schema: City,
    maxOutputTokens: 40,
  });
  if (!city?.trim()) return undefined;
  const found = await tools.call("find_places", { names: [city.trim()] });
  return found.ok ? found.value.results[0]?.matches[0] : undefined;
}
