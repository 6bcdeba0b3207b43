// Adds the journey's carbon to a plan, and a company's own price on it to the total.
//   tripmate plan --agent ./carbon-agent.mjs "4 days in Rome from London, with its carbon footprint"
import { defineAgent } from "tripmate/agent";

// Round figures, for one passenger. Put in those that your company reports with.
const KG_PER_KM = {
  economy: 0.15,
  premium_economy: 0.24,
  business: 0.43,
  first: 0.6,
  ground: 0.04,
};
const EUR_PER_TONNE = 80;
const SHORT_FLIGHT_KM = 500;

function kilogramsOf({ mode, cabin = "economy", distance_km }, travellers) {
  return Math.round(distance_km * travellers * KG_PER_KM[mode === "flight" ? cabin : "ground"]);
}

export default defineAgent({
  name: "carbon_agent",
  title: "Carbon",
  description: "Estimates the journey's carbon emissions. Add it if they or offsets come up.",
  after: "flight_agent",
  when: { keywords: ["carbon", "co2", "emission", "offset"] },
  dependsOn: ["travellers"],

  run({ brief, findings }) {
    const legs = findings.flight_agent?.legs ?? [];
    if (legs.length === 0) {
      return { items: [], gaps: ["No journey is planned, so its carbon is not estimated."] };
    }

    const weighed = legs.map((leg) => ({ ...leg, kg: kilogramsOf(leg, brief.travellers) }));
    const total = weighed.reduce((sum, { kg }) => sum + kg, 0);
    const short = legs.find((leg) => leg.mode === "flight" && leg.distance_km < SHORT_FLIGHT_KM);
    const fee = Math.ceil((total / 1000) * EUR_PER_TONNE);

    return {
      items: [
        ...weighed.map(({ from, to, kg }) => ({ text: `${from} to ${to}: about ${kg} kg CO2e` })),
        { text: `In all, about ${total} kg CO2e for a party of ${brief.travellers}` },
      ],
      costs: [{ category: "Carbon fee", amount: fee, currency: "EUR" }],
      checks: [
        {
          name: "no_short_flights",
          passed: !short,
          detail: short
            ? `${short.from} to ${short.to} is under ${SHORT_FLIGHT_KM} km. Is there a train?`
            : `No flight is under ${SHORT_FLIGHT_KM} km.`,
        },
      ],
    };
  },
});
