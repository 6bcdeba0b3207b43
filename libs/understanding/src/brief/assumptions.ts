import type { Brief } from "@tripmate/contracts";
import { monthName } from "@tripmate/travel/calendar";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";

type Filled = Pick<Brief, "days" | "travellers" | "start_date" | "month">;

/** One assumption for each blank that the brief fills. */
export function blanksIn(outline: Outline, { days, travellers, start_date, month }: Filled) {
  const undated = month
    ? `no day in ${monthName(month)} is given, so the days carry no dates.`
    : "none are given, so the days carry no dates.";
  const people = travellers === 1 ? "one traveller" : `${travellers} travellers`;
  return [
    ...assume(
      "Origin",
      outline.origin ? null : "none is given, so the journey there and back is left out.",
    ),
    ...assume("Dates", start_date ? null : undated),
    ...assume("Length", outline.days ? null : `none is given, so ${days} days are planned.`),
    ...assume(
      "Party",
      outline.travellers ? null : `its size is not given, so the plan is for ${people}.`,
    ),
  ];
}
