// A cell as text that reads one way: its value in full, with the unit that its format gives it.
import { dateToSerial, formatValue, type CellValue } from "hucre";

const SECONDS_A_DAY = 86_400;
const ELAPSED = /\[(h+|m+|s+)\]/i;
/** Quoted text, an escaped character, and [Red] or [$€-407]. */
const NOT_A_CODE = /"[^"]*"|\\.|\[[^\]]*\]/g;
const NAMED_UNIT = /\[\$([^\]-]+)|"([^"]*[^\s"()-][^"]*)"/;
const CURRENCY_SIGN = /\p{Sc}/u;

const twoDigits = (number: number) => String(number).padStart(2, "0");

function clockOf(totalSeconds: number): string {
  const hours = Math.floor(totalSeconds / 3600);
  const minutes = Math.floor(totalSeconds / 60) % 60;
  const seconds = totalSeconds % 60;
  return [hours, minutes, ...(seconds ? [seconds] : [])].map(twoDigits).join(":");
}

/** Never in the file's own format, in which 03/04 is two different days. */
function textOfDate(date: Date, format: string, is1904: boolean): string {
  const seconds = Math.round(dateToSerial(date, is1904) * SECONDS_A_DAY);
  if (ELAPSED.test(format) || (seconds >= 0 && seconds < SECONDS_A_DAY)) {
    return (seconds < 0 ? "-" : "") + clockOf(Math.abs(seconds));
  }
  const day = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().slice(0, 10);
  const time = seconds % SECONDS_A_DAY;
  const showsTime = /h/i.test(format.replaceAll(NOT_A_CODE, ""));
  return time > 0 || showsTime ? `${day} ${clockOf(time)}` : day;
}

/** Excel keeps 15 digits, and a sum's rounding error lies beyond them. */
const inFull = (number: number) => String(Number(number.toPrecision(15)));

function textOfNumber(number: number, format: string): string {
  const [section = ""] = format.split(";");
  const codes = section.replaceAll(NOT_A_CODE, "");
  if (codes.includes("%")) return `${inFull(number * 100)}%`;
  // A postcode or a booking's number, whose leading zeros only its format holds.
  if (/^00[0 -]*$/.test(codes) && Number.isInteger(number)) return formatValue(number, section);

  // A format such as 0.0,"k" scales the number to its unit, and the value in full has none.
  const isScaled = /[0#],+(?![0#,])/.test(codes);
  const [, bracketed, quoted] = NAMED_UNIT.exec(section) ?? [];
  const sign = CURRENCY_SIGN.exec(section.replaceAll(/\[[^\]]*\]|_./g, ""))?.[0];
  const unit = bracketed ?? (isScaled ? undefined : quoted?.trim()) ?? sign;
  return unit ? `${inFull(number)} ${unit}` : inFull(number);
}

export function textOfCell(value: CellValue, format: string, is1904: boolean): string {
  if (value instanceof Date) return textOfDate(value, format, is1904);
  if (typeof value === "number") return textOfNumber(value, format);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return value ?? "";
}
