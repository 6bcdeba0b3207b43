import { TravelStyle } from "@tripmate/contracts";
import { changeToBooking } from "../bookings.ts";
import { withinBudget } from "../checks/budget.ts";
import type { Subject } from "../checks/check.ts";
import { pickedStay } from "../edits/in-force.ts";
import { mentions } from "../names.ts";
import { counted } from "../render/text.ts";
import { met, metIf, unchecked, unmet, type Judges } from "./judgement.ts";

import { judgeStays } from "./stays.ts";

const MOST_IN_A_ROOM = 4;
const NOT_COSTED = "The trip is not costed.";

const itemOf = ({ plan }: Subject, category: string) =>
  plan.budget?.items.find((item) => item.category === category);

function notCosted(category: string, subject: Subject) {
  return itemOf(subject, category)
    ? unmet(`The total includes ${category}.`)
    : met(`The total leaves out ${category}.`);
}

type Kinds =
  | "budget"
  | "budget_excludes"
  | "booked"
  | "party"
  | "rooms"
  | "style"
  | "hotel_class"
  | "stay";

export const MONEY_JUDGES: Judges<Kinds> = {
  budget(_, subject) {
    const result = withinBudget(subject);
    if (!result) return unchecked(NOT_COSTED);
    return result.problems.length > 0 ? unmet(result.problems.join(" ")) : met(result.passed);
  },

  budget_excludes: ({ cost }, subject) =>
    subject.plan.budget ? notCosted(cost, subject) : unchecked(NOT_COSTED),

  booked(booking, subject) {
    const { what } = booking;
    const change = changeToBooking(booking, subject.brief, subject.legs);
    if (change) return unmet(change);
    return subject.plan.budget ? notCosted(what, subject) : met(`No ${what} are costed.`);
  },

  party: ({ travellers }, { brief }) =>
    metIf(
      brief.travellers === travellers,
      `The plan is for ${counted(brief.travellers, "traveller")}.`,
    ),

  rooms({ count }, subject) {
    const home = subject.plan.stays.find(({ room_type }) => room_type === "entire");
    if (home) return unchecked(`${home.name} sleeps everyone, but no source counts its bedrooms.`);
    const cramped = subject.plan.stays.find(
      ({ sleeps = Infinity }) => count * sleeps < subject.brief.travellers,
    );
    if (cramped) {
      return unmet(`${counted(count, "room")} at ${cramped.name} cannot sleep everyone.`);
    }
    const basis = itemOf(subject, "stays")?.basis;
    if (!basis) return unchecked("Rooms are not costed.");
    if (subject.brief.travellers > count * MOST_IN_A_ROOM) {
      return unchecked(`Costed as ${basis}, but an ordinary room does not sleep so many.`);
    }
    return metIf(basis.startsWith(counted(count, "room")), `Costed as ${basis}.`);
  },

  style({ style }, { plan: { budget, stays } }) {
    const styles = budget?.style ? [budget.style] : stays.flatMap((stay) => stay.style ?? []);
    const rank = (one: TravelStyle) => TravelStyle.options.indexOf(one);
    const cheaper = styles.find((one) => rank(one) < rank(style));
    if (cheaper) {
      return unmet(
        `The plan is in ${cheaper} style${budget ? ", to come nearer the budget" : ""}.`,
      );
    }
    const plainer = stays.find(
      (stay) => stay.option_id && stay.style && rank(stay.style) < rank(style),
    );
    if (plainer) {
      return unchecked(
        `${plainer.name} suits best of what is on offer, but seems ${plainer.style ?? ""}.`,
      );
    }
    return styles.length > 0 ? met(`The plan is in ${style} style.`) : unchecked(NOT_COSTED);
  },

  hotel_class({ style, stars }, subject) {
    if (stars && subject.plan.stays.some(({ option_id }) => option_id)) {
      return judgeStays(subject, {
        faultOf: ({ name, stars: own }) =>
          own === undefined
            ? undefined
            : own < stars && `${name} has ${counted(own, "star")}, ${stars - own} too few.`,
        subject: "stars",
        kept: `Every stay has at least ${counted(stars, "star")}.`,
      });
    }
    const picked = subject.plan.stays.find(
      (stay) => pickedStay(stay.place, subject.brief) && (stay.style ?? style) !== style,
    );
    if (picked) return unmet(`${picked.name} is in ${picked.style ?? ""} style.`);
    const rooms = itemOf(subject, "stays");
    const chosen = subject.plan.stays.some((stay) => stay.style === style);
    if (!rooms && !chosen) return unchecked("No stay is chosen or costed.");
    const what = rooms ? `Rooms are costed at ${style} prices` : `The stay suits a ${style} trip`;
    return stars ? unchecked(`${what}. No source gives a hotel's stars.`) : met(`${what}.`);
  },

  stay({ name }, subject) {
    const stay = subject.plan.stays.find((chosen) => mentions(chosen.name, name));
    if (!stay) return unmet(`${name} is not among the stays.`);
    if (stay.option_id && stay.price) return met(`It is the stay in ${stay.place}.`);
    const price = itemOf(subject, "stays") ? ", and it is costed as a typical room" : "";
    if (stay.source && !price) return met(`It is the stay in ${stay.place}.`);
    return unchecked(`It is the stay in ${stay.place}. No source gives its rate${price}.`);
  },
};
