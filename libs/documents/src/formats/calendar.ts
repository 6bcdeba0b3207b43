import {
  convertIcsCalendar,
  generateIcsRecurrenceRule,
  type IcsDateObject,
  type IcsEvent,
  type IcsTodo,
} from "ts-ics";
import { UnreadableDocument, type Document } from "../document.ts";
import { textOf } from "../plain-text.ts";

const DAY_MS = 86_400_000;
const CALENDAR = /^BEGIN:VCALENDAR\b.*?^END:VCALENDAR/gms;

/** The parser takes a time without a zone for UTC, so such a time is given this one first. */
const NO_ZONE = "local time";
const TIME_WITHOUT_ZONE =
  /^(DTSTART|DTEND|DUE|EXDATE|RECURRENCE-ID)(;VALUE=DATE-TIME)?(?=:\d{8}T\d{6}(?![\dZ]))/gm;

/** A date that does not say that it is one, as many programs write it. */
const BARE_DATE = /^(DTSTART|DTEND|DUE)(?=:\d{8}$)/gm;

const dayOf = (date: Date) => date.toISOString().slice(0, 10);
const minuteOf = (date: Date) => date.toISOString().slice(0, 16).replace("T", " ");

/** Undefined unless the zone has a name such as Asia/Tokyo. */
function clockIn(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    // Swedish dates are ISO dates.
    return new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "short" });
  } catch {
    return undefined;
  }
}

/** A time stays as it was written, beside its zone: that is what the ticket says. */
function describeTime({ date, type, local }: IcsDateObject, calendarZone?: string): string {
  if (type === "DATE") return dayOf(date);
  if (!local) {
    const there = calendarZone && calendarZone !== "UTC" && clockIn(calendarZone)?.format(date);
    return `${minuteOf(date)} UTC${there ? ` (${there} ${calendarZone})` : ""}`;
  }
  // Outlook's names for zones say little, but the file defines them. +0000 also means "unknown".
  const needsOffset = local.tzoffset !== "+0000" && !clockIn(local.timezone);
  const offset = needsOffset ? ` (UTC${local.tzoffset})` : "";
  return `${minuteOf(local.date)} ${local.timezone}${offset}`;
}

/** A whole-day event ends as its end date begins, which for a hotel is the day of leaving. */
function describeLastDay(end: Date, start = end): string {
  if (end <= start) return dayOf(end);
  const lastDay = new Date(end.getTime() - DAY_MS);
  return `at the start of ${dayOf(end)} (last whole day ${dayOf(lastDay)})`;
}

function describeEntry(entry: Partial<IcsEvent> | IcsTodo, calendarZone?: string): string {
  const time = (value?: IcsDateObject | null) => value && describeTime(value, calendarZone);
  const { start, duration, recurrenceRule, organizer, attendees } = entry;
  const end = "end" in entry ? entry.end : undefined;
  const person = ({ name, email }: { name?: string; email: string }) =>
    name ? `${name} <${email}>` : email;
  const lengths = Object.entries(duration ?? {}).filter(([, count]) => count);

  const fields = {
    Status: entry.status,
    Start: time(start),
    End: end?.type === "DATE" ? describeLastDay(end.date, start?.date) : time(end),
    Due: time("due" in entry ? entry.due : undefined),
    Lasts: lengths.map(([unit, count]) => `${String(count)} ${unit}`).join(" "),
    Repeats: recurrenceRule && generateIcsRecurrenceRule(recurrenceRule).trim(),
    Except: entry.exceptionDates?.map(time).join(", "),
    "Replaces the one at": time(entry.recurrenceId?.value),
    Place: entry.location,
    Organizer: organizer && person(organizer),
    Attendees: attendees?.map(person).join(", "),
    Link: entry.url,
    Notes: [entry.description, entry.comment].filter(Boolean).join("\n").trim(),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? `${name}: ${value}` : [],
  );
  return [entry.summary ?? "(no title)", ...lines].join("\n");
}

function describeCalendar(source: string): string[] {
  const calendar = convertIcsCalendar<{ zone: string }>(
    undefined,
    source
      .replaceAll(TIME_WITHOUT_ZONE, `$1;TZID=${NO_ZONE}`)
      .replaceAll(BARE_DATE, "$1;VALUE=DATE"),
    { nonStandard: { zone: { name: "X-WR-TIMEZONE", convert: ({ value }) => value } } },
  );
  const { events = [], todos = [], method, nonStandard } = calendar;
  const label = method === "CANCEL" ? "Cancelled event" : "Event";
  return [
    ...events.map((event) => `${label}: ${describeEntry(event, nonStandard?.zone)}`),
    ...todos.map((todo) => `To do: ${describeEntry(todo, nonStandard?.zone)}`),
  ];
}

export function readCalendar(bytes: Uint8Array): Document {
  const lines = textOf(bytes)
    .trim()
    .split(/\r\n?|\n/);
  // A space before a folded line is a part of the text. Any other at a line's end spoils its value.
  const trimmed = lines.map((line, at) =>
    /^[ \t]/.test(lines[at + 1] ?? "") ? line : line.trimEnd(),
  );
  const calendars = trimmed.join("\n").match(CALENDAR);
  if (!calendars) throw new UnreadableDocument("is cut short, or is not a calendar.");
  const entries = calendars.flatMap(describeCalendar);
  if (entries.length === 0) throw new UnreadableDocument("has no events in it.");
  return { text: entries.join("\n\n") };
}
