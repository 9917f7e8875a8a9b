const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const unitsMs: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const dayMs = 86_400_000;

const lifts = String.raw`\b(?:resets?|try again|retry)`;
const amount = String.raw`(\d+(?:\.\d+)?) ?(ms|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)(?![a-z])`;

// "Try again in ~120 min", "Resets in 1h2m3s", "will reset after 2 hours and 5 minutes"
const waitSentence = new RegExp(`${lifts} (?:in|after) ~?((?:${amount}(?:,? and |,? )?)+)`, "i");
// "try again at Jan 5th, 2027 3:45 PM", "resets 5:35pm (UTC)", "resets Jan 5 at 5pm (Europe/Oslo)"
const clockSentence = new RegExp(
  String.raw`${lifts} (?:at |on )?(?:(${months.join("|")})\w* (\d+)\w*,? (?:(\d{4}),? )?(?:at )?)?` +
    String.raw`(\d\d?)(?::(\d\d))?\s?([ap])m\b(?: \(([\w/+-]+)\))?`,
  "i",
);
const isoSentence = new RegExp(
  String.raw`${lifts} (?:at |on |after )?(\d{4}-[\d-]+T[\d:.]+Z)`,
  "i",
);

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

/** The end of the next minute that fits what a message names. */
function clockTimeIn(message: string, localZone?: string): Date | undefined {
  const [, month, day, year, hour, minute = 0, half, zone = localZone] =
    clockSentence.exec(message) ?? [];
  if (!hour) return undefined;
  const now = Date.now() + offsetAt(Date.now(), zone);
  const clock = new Date(now);
  if (month) {
    const monthIndex = months.indexOf(month.toLowerCase());
    clock.setUTCFullYear(Number(year ?? clock.getUTCFullYear()), monthIndex, Number(day));
  }
  clock.setUTCHours((Number(hour) % 12) + (/p/i.test(half ?? "") ? 12 : 0), Number(minute), 59, 0);
  // A time that has only just passed is still today's.
  if (!month && +clock < now - 5 * 60_000) clock.setUTCDate(clock.getUTCDate() + 1);
  if (month && !year && +clock < now - dayMs) clock.setUTCFullYear(clock.getUTCFullYear() + 1);
  return new Date(+clock - offsetAt(+clock - offsetAt(+clock, zone), zone));
}

function waitIn(message: string): Date | undefined {
  const [, wait] = waitSentence.exec(message) ?? [];
  if (!wait) return undefined;
  let time = Date.now();
  for (const [, count, unit = ""] of wait.toLowerCase().matchAll(new RegExp(amount, "g")))
    time += Number(count) * (unitsMs[unit] ?? unitsMs[unit.charAt(0)] ?? 0);
  return new Date(time);
}

/** When an error's words say that a limit lifts. A time of day with no zone is in `localZone`. */
export function resetTimeIn(message: string, localZone?: string): Date | undefined {
  const [, iso] = isoSentence.exec(message) ?? [];
  return iso ? new Date(iso) : (clockTimeIn(message, localZone) ?? waitIn(message));
}
