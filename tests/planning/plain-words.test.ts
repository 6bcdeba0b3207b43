// A plan speaks to an approver or a traveller, whatever has gone wrong behind it.
import { startJsonService } from "@tripmate/testing/json-service";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { useConfigFiles } from "@tripmate/tools/config-file.fixture";
import { addDays } from "@tripmate/travel/calendar";
import { expect, onTestFinished, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { innerWordsIn, textOfCalendar, textOfPage } from "./inner-words.fixture.ts";

const saveServers = useConfigFiles();
const soon = addDays(new Date().toISOString().slice(0, 10), 5);
const REQUESTS = [
  `4 days in Lisbon and Porto from London for two, 300 EUR, luxury, vegan, from ${soon}`,
  `Business trip to Kathmandu from Delhi on ${soon} for 2 days. Include the weather`,
  "3 days in Wakkanai and Narnia, somewhere Gran would like. Find me flights and hotels",
  "What is the weather in Oslo, and what is the exchange rate there?",
];

/** All that people read of a run's draft, by where they read it. */
async function renderingsOf({ client }, query) {
  const { id, plan, approval } = await park(client, { query });
  const calendar = { params: { id }, query: { format: "ics", start_date: soon } };
  const sources = JSON.stringify(plan).match(
    /(?<="kind":"(live|built-in|estimate)","name":")[^"]*/g,
  );
  return {
    gaps: plan.gaps.join("\n"),
    assumptions: plan.assumptions.join("\n"),
    checks: plan.checks.map(({ detail }) => detail).join("\n"),
    requirements: plan.requirements.map(({ detail }) => detail).join("\n"),
    sources: sources?.join("\n") ?? "",
    summary: approval.summary,
    markdown: await client.plan(id, "md"),
    html: textOfPage(await client.plan(id, "html")),
    calendar:
      plan.days.length > 0
        ? textOfCalendar(await (await client.fetch("getPlan", calendar)).text())
        : "",
  };
}

/** Gives the gaps of all the plans. */
async function expectPlainWords(fleet) {
  const all = await Promise.all(REQUESTS.map((query) => renderingsOf(fleet, query)));
  const found = all.flatMap((renderings) =>
    Object.entries(renderings).flatMap(([where, text]) =>
      text
        .split("\n")
        .flatMap((line) => (innerWordsIn(line).length > 0 ? `${where}: ${line}` : [])),
    ),
  );
  expect(found).toEqual([]);
  return all.flatMap(({ gaps }) => gaps.split("\n"));
}

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

async function failingWith(status) {
  const service = await started(startJsonService(() => ({ status, body: "upstream said no" })));
  return service.url;
}

test("offline and with no keys, a plan says what it lacks and doctor says why", async () => {
  const fleet = await started(startFleet());
  expect(await expectPlainWords(fleet)).toEqual(
    expect.arrayContaining([
      "Airlines and airport names were not checked.",
      "The web was not searched for hotels.",
      "Sights and stays were not checked against Wikivoyage.",
      "Live weather from Open-Meteo was not available.",
      expect.stringMatching(/^Exchange rates are approximate/),
    ]),
  );
  expect((await fleet.cli(["doctor"])).stdout).toContain("AVIATION_STACK_API_KEY is not set");
});

test("a plan made with a model is as plain", async () => {
  const model = await started(startModel({ handler: tripModel }));
  const fleet = await started(startFleet({ env: model.env }));
  await expectPlainWords(fleet);
  expect(model.requests).not.toEqual([]);
});

test("when every source fails, a plan says what it lacks and the log says why", async () => {
  const env = {
    WIKIVOYAGE_URL: await failingWith(429),
    OPEN_METEO_URL: await failingWith(503),
    OPENWEATHER_URL: await failingWith(401),
    OPENWEATHER_API_KEY: "a-wrong-key",
    FRANKFURTER_URL: await failingWith(200),
    TAVILY_MCP_URL: await failingWith(432),
    KIWI_MCP_URL: await failingWith(500),
    TRIVAGO_MCP_URL: await failingWith(403),
    OVERPASS_URL: await failingWith(504),
    ...saveServers({
      aviationstack: { command: "no-such-command" },
      corp_rates_mcp: { url: await failingWith(404) },
      unset: { url: "${NO_SUCH_VARIABLE}" },
    }),
  };
  const fleet = await started(startFleet({ env }));
  expect(await expectPlainWords(fleet)).toEqual(
    expect.arrayContaining([
      "Airlines and airport names were not checked.",
      "Live weather from OpenWeatherMap was not available.",
      "corp rates could not be searched for journeys.",
      "OpenStreetMap could not be searched for sights in Lisbon.",
      expect.stringMatching(/^Kiwi.com could not be searched for journeys from London/),
    ]),
  );
  for (const cause of ["HTTP 429", "HTTP 503", "HTTP 401", "HTTP 504", "could not be started"]) {
    await fleet.logs.waitFor((line) => JSON.stringify(line).includes(cause));
  }
  await fleet.logs.waitFor(({ server, problem }) => server === "unset" && /NO_SUCH/.test(problem));
});
