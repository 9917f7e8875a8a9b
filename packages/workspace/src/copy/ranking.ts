import type { CompetitionEntry } from "./contestant.js";

function size({ changes }: CompetitionEntry): number {
  const lines = changes
    .filter(({ ignored }) => !ignored)
    .reduce((sum, { additions, deletions }) => sum + Math.max(additions + deletions, 1), 0);
  // An entry that left only a log must not beat one that did the work.
  return lines || Number.MAX_SAFE_INTEGER;
}

/** What counts against an entry, the worst first. */
const flaws: ((entry: CompetitionEntry) => number | boolean)[] = [
  (entry) => entry.changedTests.length > 0,
  (entry) => entry.error !== undefined,
  size,
];

/** The entries that changed something and passed the check, or with no check ran to their end. */
export function bestThatPassed(entries: CompetitionEntry[]): CompetitionEntry[] {
  return entries
    .filter(({ error, check, changes }) => (check ? check.passed : !error) && changes.length > 0)
    .sort((a, b) => flaws.map((flaw) => Number(flaw(a)) - Number(flaw(b))).find(Boolean) ?? 0);
}
