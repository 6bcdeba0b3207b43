// Reads a supplier's reply option by option, so that a flaw costs only its field or its option.
import type { SearchName } from "@tripmate/contracts";
import { jsonIn } from "@tripmate/platform";
import { z } from "zod";
import type { RawResult } from "../replies.ts";
import { ToolFailure } from "../tool-failure.ts";
import * as field from "./fields.ts";
import { ifReadable } from "./fields.ts";

export const MOST_OPTIONS = 2000;
const LONGEST_JOURNEY_HOURS = 14 * 24;

const Option = z.object({
  id: field.Id,
  name: field.Name,
  price: ifReadable(field.Price),
  url: ifReadable(field.Link),
});
export type Option = z.infer<typeof Option>;

const OPTIONS: Record<SearchName, z.ZodType<Option>> = {
  search_journeys: Option.extend({
    mode: ifReadable(field.Mode),
    departs: ifReadable(field.Time),
    arrives: ifReadable(field.Time),
    hours: ifReadable(field.numberFrom(1 / 60, LONGEST_JOURNEY_HOURS)),
    seats: field.Count.catch(1),
  }),
  search_stays: Option.extend({
    sleeps: field.Count.catch(2),
    min_nights: ifReadable(field.Count),
    room_type: ifReadable(field.Room),
    stars: ifReadable(field.numberFrom(0, 5)),
    forbids: ifReadable(field.HouseRules),
    breakfast: ifReadable(field.YesOrNo),
    at: ifReadable(field.Position),
  }),
  search_places: Option.extend({
    at: ifReadable(field.Position),
    opening_hours: ifReadable(field.OpeningHours),
    cuisines: ifReadable(field.Cuisines),
    wheelchair: ifReadable(field.YesOrNo),
  }),
};

const Listed = z.object({ options: z.array(z.unknown()) });
/** Python's SDK wraps what a tool returns in `result`. */
const Reply = z.union([Listed, z.object({ result: Listed }).transform(({ result }) => result)]);

interface ReadReply {
  options: Option[];
  /** How many lacked an id or a name. */
  unusable: number;
  /** How many came after the first `MOST_OPTIONS`. */
  unread: number;
}

function listIn({ structuredContent, content }: RawResult): unknown[] {
  const structured = Reply.safeParse(structuredContent).data;
  if (structured) return structured.options;
  for (const block of content) {
    const written = block.type === "text" && Reply.safeParse(jsonIn(block.text)).data;
    if (written) return written.options;
  }
  throw new ToolFailure("unreadable");
}

/** Throws a `ToolFailure`, which holds none of the supplier's words. */
export function readReply(search: SearchName, reply: RawResult): ReadReply {
  if (reply.isError) throw new ToolFailure("error");
  const listed = listIn(reply);
  const read = listed.slice(0, MOST_OPTIONS);
  const usable = read.flatMap((written) => OPTIONS[search].safeParse(written).data ?? []);
  const byId = new Map<string, Option>();
  for (const option of usable) if (!byId.has(option.id)) byId.set(option.id, option);
  return {
    options: [...byId.values()],
    unusable: read.length - usable.length,
    unread: listed.length - read.length,
  };
}
