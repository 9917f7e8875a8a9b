const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

// "3:45 PM" is today. Any other day is written as in "Jan 5th, 2027 3:45 PM".
const sentence = /try again at (?:(\w{3}) (\d+)\w\w, (\d{4}) )?(\d+):(\d\d) ([AP])M/i;

/** How far the clocks of a zone are ahead of UTC at some time, in milliseconds. */
function offsetAt(time: number, timeZone: string | undefined): number {
  try {
    const name = new Date(time).toLocaleString("en-US", { timeZone, timeZoneName: "longOffset" });
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(name) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  } catch {
    // `TZ` may also hold a path or a POSIX rule.
    return offsetAt(time, undefined);
  }
}

/** The end of the minute at which a message says that a limit lifts. Codex writes local time. */
export function namedResetTime(message: string, timeZone?: string): Date | undefined {
  const [, month, day, year, hour, minute, half] = sentence.exec(message) ?? [];
  if (!hour) return undefined;
  const clock = new Date(Date.now() + offsetAt(Date.now(), timeZone));
  if (month) clock.setUTCFullYear(Number(year), months.indexOf(month), Number(day));
  clock.setUTCHours((Number(hour) % 12) + (half === "P" ? 12 : 0), Number(minute), 59, 0);
  return new Date(+clock - offsetAt(+clock - offsetAt(+clock, timeZone), timeZone));
}
