import { PathPatterns } from "@anyagent/core/internal";
import type { Change } from "../record/changes.js";

// The manual lists these.
const testNames = [
  "{test,tests,Test,Tests,spec,e2e,testdata,__tests__,__snapshots__}",
  "{test,tests,conftest}.*",
  "test{_,-}*",
  "*{.,_,-}{test,tests,spec}.*",
  "*{Test,Tests}.*",
  "*.{cy.*,bats,feature}",
];

/** The tests and protected files that were there at the start, and that these changes touch. */
export function changedTests(changes: Change[], protect: readonly string[] | undefined): string[] {
  if (protect?.length === 0) return [];
  const tests = new PathPatterns([...testNames, ...(protect ?? [])]);
  return changes
    .filter(({ kind, ignored }) => kind !== "added" && !ignored)
    .map(({ path }) => path)
    .filter((path) => tests.matches(path.replace(/^(\.\.\/)+/, "")));
}
