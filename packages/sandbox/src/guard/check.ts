import { linkAt, lstatOf } from "../paths.js";
import type { Report } from "../policy.js";
import { carryOut } from "../transcripts.js";
import { isFromCommit, leftBehind } from "./commits.js";
import { type Finding, moveAside } from "./move-aside.js";
import { checkConfig, checkRepositories } from "./repositories.js";
import { readWatch, type Watch, writeWatch } from "./watch.js";

/** What has come to be since the start, and could later run outside. `replaced` lost their mounts. */
export function findingsOf(watch: Watch, replaced: string[] = []): Finding[] {
  if (watch.writable.length === 0) return [];
  const changed = Object.entries(watch.watched)
    .filter(([path, link]) => lstatOf(path) && (link === null || linkAt(path) !== link))
    .map(([path, link]) => ({ path, link: link ?? undefined }));
  const unguarded = replaced.filter(
    (path) => lstatOf(path) && !(path in watch.configs) && !path.endsWith("/.git"),
  );
  // The repositories come first, since git runs in them to tell what a commit has.
  return [
    ...replaced.flatMap((path) =>
      path in watch.configs ? checkConfig(path, watch, { isReplaced: true }) : [],
    ),
    ...checkRepositories(watch, replaced),
    ...[...changed, ...unguarded.map((path) => ({ path }))].filter(
      ({ path }) => !isFromCommit(path, watch),
    ),
  ];
}

/** Checks the agent's work, and brings out its transcripts. */
export function check(watchFile: string, replaced: string[] = []): Report[] {
  const watch = readWatch(watchFile);
  const reports = watch.resting === "" ? [] : moveAside(findingsOf(watch, replaced), watch.project);
  for (const path of watch.resting === undefined ? leftBehind(watch) : []) {
    const message = `Git could not update ${JSON.stringify(path)}, which the sandbox guards. The checkout or a new commit has that file as it was before, and so undoes another commit's change to it. Mend that outside the sandbox.`;
    reports.push({ type: "stop", message });
  }
  watch.transcripts.forEach(carryOut);
  if (watch.transcripts.length > 0) writeWatch(watchFile, watch);
  return reports;
}
