import fc from "fast-check";
import { convertIcsCalendar } from "ts-ics";
import { expect, onTestFinished, test, vi } from "vitest";
import { addDays } from "../calendar.ts";
import { sight, soundTrip } from "../plan.fixture.ts";
import { calendarSpansOf, renderCalendar } from "./calendar.ts";
import { suppliedPlan } from "./supplied.fixture.ts";

const OPTIONS = { id: "run_1", stamp: "2027-01-01T00:00:00Z" };

function eventsOf(plan, options = {}) {
  return convertIcsCalendar(undefined, renderCalendar(plan, { ...OPTIONS, ...options })).events;
}

const isTimed = ({ start }) => start.type === "DATE-TIME";
const timedOf = (plan, options) => eventsOf(plan, options).filter(isTimed);
const utc = ({ date }) => date.toISOString().slice(5, 16);
const spansOf = (plan, options) =>
  timedOf(plan, options).map(({ summary, start, end }) => `${summary} ${utc(start)} ${utc(end)}`);

const doing = (kind, name, start, end, rest = {}) => ({
  ...{ kind, name, start, end, note: null, url: null, source: null },
  ...rest,
});

/** Each further argument is a day's activities. */
function planIn(time_zone, firstDate, ...days) {
  return {
    ...soundTrip().plan,
    stays: [],
    days: days.map((activities, at) => {
      const date = firstDate && addDays(firstDate, at);
      return { day: at + 1, date, place: "Town", time_zone, activities };
    }),
  };
}

test("a plan without zones has only its days and stays, and text cannot add an event", () => {
  const events = eventsOf({ ...soundTrip().plan, title: "x\r\nBEGIN:VEVENT" });
  expect(events.map(({ start }) => start.type)).toEqual(Array(6).fill("DATE"));
  expect(events.map(({ uid, start, end }) => `${uid} ${utc(start)} ${utc(end)}`)).toContain(
    "run_1-stay-1@tripmate 04-01T00:00 04-03T00:00",
  );
});

test("an undated plan needs a start date, which also settles summer time", () => {
  const plan = planIn("Europe/Rome", null, [sight("Forum", "10:00", "12:00")]);
  expect(renderCalendar(plan, OPTIONS)).toBeNull();
  expect(spansOf(plan, { startDate: "2027-01-10" })).toEqual(["Forum 01-10T09:00 01-10T11:00"]);
  expect(spansOf(plan, { startDate: "2027-07-10" })).toEqual(["Forum 07-10T08:00 07-10T10:00"]);
});

test("free time and unnamed meals have no event, and an outing has one", () => {
  const plan = planIn("UTC", "2027-04-01", [
    doing("work", "Work", "08:00", "09:00"),
    sight("Island", "09:00", "12:45"),
    doing("meal", "Lunch", "12:45", "13:45", { meal: "lunch" }),
    doing("free", "Island (continued)", "13:45", "17:00", { continues: true }),
    doing("free", "Free time", "17:00", "19:00"),
    doing("free", "Concert", "22:00", "00:30", { fixed: true, end_day: 2 }),
  ]);
  expect(spansOf(plan)).toEqual([
    "Work 04-01T08:00 04-01T09:00",
    "Island 04-01T09:00 04-01T17:00",
    "Concert 04-01T22:00 04-02T00:30",
  ]);
});

test.each(["UTC", "America/Los_Angeles", "Pacific/Kiritimati"])(
  "flights cross the date line and a change of the clocks, on a server in %s",
  (serverZone) => {
    vi.stubEnv("TZ", serverZone);
    onTestFinished(() => vi.unstubAllEnvs());
    const [losAngeles, honolulu] = ["America/Los_Angeles", "Pacific/Honolulu"];
    // Sydney goes from UTC+11 to UTC+10 early on 4 April.
    const plan = planIn(
      "Australia/Sydney",
      "2027-04-01",
      [doing("travel", "Out", "18:30", "07:00", { time_zone: losAngeles, end_day: 3 })],
      [doing("travel", "Out", "00:00", "23:59")],
      [sight("Manly", "14:00", "18:00")],
      [sight("Bondi", "14:00", "18:00")],
      [doing("travel", "On", "08:00", "21:45", { end_time_zone: honolulu, end_day: 4 })],
    );
    expect(spansOf(plan)).toEqual([
      "Out 04-02T01:30 04-02T20:00",
      "Manly 04-03T03:00 04-03T07:00",
      "Bondi 04-04T04:00 04-04T08:00",
      "On 04-04T22:00 04-05T07:45",
    ]);
  },
);

test("an hour that the clocks skip or repeat leaves every event ending after it starts", () => {
  const night = (date, start, end, rest) =>
    spansOf(planIn("Europe/Rome", date, [doing("travel", "Bus", start, end, rest)]));
  expect(night("2027-10-31", "02:40", "02:10")).toEqual(["Bus 10-31T00:40 10-31T01:10"]);
  expect(night("2027-03-28", "02:30", "03:30", { hours: 1 })).toEqual([
    "Bus 03-28T01:30 03-28T02:30",
  ]);
});

test("in any zone, on any day, an event shows the plan's time on the local clock", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const holds = fc.property(zones, fc.nat(730), (timeZone, offset) => {
    const date = addDays("2027-01-01", offset);
    const [{ start }] = timedOf(planIn(timeZone, date, [sight("Fort", "09:05", "11:00")]));
    expect(start.date.toLocaleString("sv", { timeZone })).toBe(`${date} 09:05:00`);
  });
  fc.assert(holds, { seed: 1, numRuns: 60 });
});

test("an event has its place, position and link, and credits OpenStreetMap", () => {
  const { offer_source } = suppliedPlan().days[1].activities[1];
  const known = { at: { latitude: 41.89, longitude: -12.49 }, offer_source, place: "Rome" };
  const links = ["https://forum.example/a?b=1", "https://forum.example/@1,2", "javascript:x"];
  const visits = links.map((url) => ({ ...sight("Forum"), ...known, url }));
  const [plain, withComma, script] = timedOf(planIn("UTC", "2027-04-01", visits));
  expect(plain).toMatchObject({ location: "Forum, Rome", geo: "41.89;-12.49", url: links[0] });
  expect(plain.description).toContain("© OpenStreetMap contributors");
  expect(withComma.url).toBeUndefined();
  expect(withComma.description).toContain(links[1]);
  expect(JSON.stringify(script)).not.toContain("javascript");
});

test("a supplier's text adds no event and no property", () => {
  const shape = (text) => {
    const calendar = renderCalendar(suppliedPlan(text), OPTIONS);
    return calendar.split(/\r\n(?! )|\n(?<!\r\n)|\r(?!\n)/).map((line) => line.split(":")[0]);
  };
  const piece = fc.constantFrom("\r\n", "\n", "\r", "END:VEVENT", "URL:x", ";", ",", "\\", '"');
  const holds = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    expect(shape(`x${pieces.join("")}`)).toEqual(shape("plain"));
  });
  fc.assert(holds, { seed: 1, numRuns: 30 });
  expect(timedOf(suppliedPlan("Bar; Grill, Inn")).map(({ summary }) => summary)).toContain(
    "Dinner: Bar; Grill, Inn",
  );
});

test("a later export takes over the timed events of an earlier one, and cancels the rest", () => {
  const [forum, pantheon] = [sight("Forum", "10:00", "12:00"), sight("Pantheon")];
  const exported = calendarSpansOf(planIn("UTC", "2027-04-01", [forum, pantheon]));
  const later = timedOf(planIn("UTC", "2027-04-01", [pantheon]), { exported, sequence: 1 });
  expect(later).toMatchObject([
    { uid: "run_1-timed-1-1@tripmate", sequence: 1, summary: "Pantheon" },
    { uid: "run_1-timed-1-2@tripmate", sequence: 1, status: "CANCELLED" },
  ]);
});
