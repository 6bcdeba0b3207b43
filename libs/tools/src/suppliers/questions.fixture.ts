import type { Toolbox } from "../toolbox.ts";

export const ROME = { name: "Rome", country: "IT", latitude: 41.89, longitude: 12.48 };
export const FLORENCE = { name: "Florence", country: "IT", latitude: 43.77, longitude: 11.25 };

const FAMILY = { adults: 2, children: 2, child_ages: [1, 14], currency: "EUR" };

export const JOURNEY = {
  ...FAMILY,
  from: ROME,
  to: FLORENCE,
  date: "2027-04-03",
  cabin: "economy",
  airports: { from: "FCO", to: "FLR" },
};

export const STAY = {
  ...FAMILY,
  place: FLORENCE,
  check_in: "2027-04-03",
  check_out: "2027-04-06",
  rooms: 2,
};

export const offerTools = (toolbox: Toolbox) =>
  toolbox.bind(["journey_offers", "stay_offers", "place_offers"], {
    signal: new AbortController().signal,
  });
