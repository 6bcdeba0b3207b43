const OFFSET = /GMT(?<sign>[+-])(?<hours>\d\d):(?<minutes>\d\d)/;

function utcOffsetMinutes(timeZone: string, at: Date): number {
  const text = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(at);
  // UTC itself is written as a bare "GMT".
  const { sign = "+", hours = "0", minutes = "0" } = OFFSET.exec(text)?.groups ?? {};
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** How far clocks in `to` are ahead of those in `from`, summer time included. */
export function hoursAhead(from: string, to: string, at: Date): number {
  return (utcOffsetMinutes(to, at) - utcOffsetMinutes(from, at)) / 60;
}
