// The fields of an option, as suppliers really write them. Each schema refuses what it cannot be sure of.
import { ClockTime, CurrencyCode, type RoomType, type TravelMode } from "@tripmate/contracts";
import { z } from "zod";

const LONGEST_ID = 200;
const LONGEST_NAME = 120;
const LONGEST_WORD = 60;
const LONGEST_HOURS = 500;
const LONGEST_URL = 1000;
const MOST_WORDS = 20;
/** Above any price in the weakest currency. The limit in dollars comes after conversion. */
const HIGHEST_AMOUNT = 1e12;

/** Persian and Indic scripts need the two joiners. */
const INVISIBLE = /(?![\u200c\u200d])[\p{Cf}\p{Cs}]/gu;
const BREAKS = /[\s\p{Cc}]+/gu;
const VISIBLE = /[^\s\p{Cf}]/u;

/** A field that cannot be read counts as missing. */
export const ifReadable = <Value>(schema: z.ZodType<Value>) => schema.optional().catch(undefined);

const Text = z.union([z.string(), z.number().transform(String)]);

const Line = Text.transform((text) =>
  text.replace(INVISIBLE, "").replace(BREAKS, " ").trim(),
).refine((line) => VISIBLE.test(line));

function clip(line: string, longest: number): string {
  if (line.length <= longest) return line;
  const kept = line.slice(0, longest - 1).replace(/\p{Cs}$/u, "");
  return `${kept.trimEnd()}…`;
}

export const Id = Text.refine((id) => id.trim() !== "" && id.length <= LONGEST_ID);

export const Name = Line.transform((line) => clip(line, LONGEST_NAME));

/** Hours that were cut short would say something else. */
export const OpeningHours = Line.refine((line) => line.length <= LONGEST_HOURS);

export const Link = z
  .string()
  .trim()
  .max(LONGEST_URL)
  .refine((link) => /^https?:\/\//i.test(link) && URL.canParse(link))
  .transform((link) => (/[^!-~]/.test(link) ? new URL(link).href : link))
  .refine((link) => link.length <= LONGEST_URL);

function numberIn(text: string): number {
  if (/^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text)) return Number(text.replaceAll(",", ""));
  return /^[-+]?\d+(\.\d+|,\d\d?)?$/.test(text) ? Number(text.replace(",", ".")) : NaN;
}

export const numberFrom = (least: number, most: number) =>
  z
    .union([z.number(), z.string().trim().transform(numberIn)])
    .pipe(z.number().min(least).max(most));

export const Count = numberFrom(1, 10_000).refine(Number.isInteger);

export const Price = z.object({
  amount: numberFrom(0, HIGHEST_AMOUNT),
  currency: z.string().trim().toUpperCase().pipe(CurrencyCode),
});

/** Exactly 0, 0 is what databases hold for a position that nobody entered. */
export const Position = z
  .object({ latitude: numberFrom(-90, 90), longitude: numberFrom(-180, 180) })
  .refine(({ latitude, longitude }) => latitude !== 0 || longitude !== 0);

/** A date may come first. A time that ends in Z is not local, and so is refused. */
const WRITTEN_TIME =
  /^(?:\d{4}-\d\d-\d\d[t ])?(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?(?:[+-]\d\d:?\d\d| ?([ap])\.?m\.?)?$/;

function clockTimeIn(text: string): string {
  const [, hours, minutes, half] = WRITTEN_TIME.exec(text) ?? [];
  if (!hours || !minutes) return "";
  const written = Number(hours);
  const hour = half && written <= 12 ? (written % 12) + (half === "p" ? 12 : 0) : written;
  return `${String(hour).padStart(2, "0")}:${minutes}`;
}

const Lowered = Line.transform((line) => line.toLowerCase());

export const Time = Lowered.transform(clockTimeIn).pipe(ClockTime);

/** The first meaning whose pattern fits. */
const meaningOf = <Meaning>(meanings: [Meaning, RegExp][]) =>
  Lowered.transform((text, context) => {
    const found = meanings.find(([, pattern]) => pattern.test(text.replaceAll(/[-_]/g, " ")));
    if (found) return found[0];
    context.addIssue("is not a known word");
    return z.NEVER;
  });

export const Mode = meaningOf<TravelMode>([
  ["flight", /^(flight|plane|air|airplane|aeroplane)$/],
  ["train", /^(train|rail)$/],
  ["bus", /^(bus|coach)$/],
  ["ferry", /^(ferry|boat)$/],
  ["taxi", /^(taxi|cab)$/],
  ["car", /^((own )?car|(self )?(drive|driving))$/],
]);

export const Room = meaningOf<RoomType>([
  ["entire", /^(entire|whole)\b/],
  ["private", /^(private|hotel room)\b/],
  ["shared", /^(shared|dorm|dormitory)\b/],
]);

/** "limited" is neither. */
export const YesOrNo = z.union([
  z.boolean(),
  meaningOf([
    [true, /^(yes|true|1|included|designated)$/],
    [false, /^(no|false|0)$/],
  ]),
]);

const wordsSplitAt = (separator: RegExp) =>
  z
    .union([z.string().transform((text) => [text]), z.array(z.string().catch(""))])
    .transform((texts) => texts.flatMap((text) => text.split(separator, MOST_WORDS)))
    .transform((parts) => parts.flatMap((part) => Line.safeParse(part).data ?? []))
    .transform((words) => words.slice(0, MOST_WORDS).map((word) => clip(word, LONGEST_WORD)));

export const Cuisines = wordsSplitAt(/[;,]/).transform((words) => [...new Set(words)]);

/** "No pets & No smoking" forbids pets and smoking. */
export const HouseRules = wordsSplitAt(/[;,&]/).transform((rules) => [
  ...new Set(rules.map((rule) => rule.toLowerCase().replace(/^no[ _-](?=\S)/, ""))),
]);
