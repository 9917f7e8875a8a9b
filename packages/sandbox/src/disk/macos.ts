// macOS has no mounts. Its rules go by path, and the CLI's variables lead to the private root.
import { unsupported } from "@anyagent/core/internal";
import { isInAny, real, unique } from "../paths.js";
import type { PathRules } from "../policy.js";
import type { Disk } from "./disk.js";
import type { Contents } from "./layout.js";
import type { PrivateRoot } from "./private-root.js";

export function pathRulesFor({
  disk,
  guards,
  root,
  replaced,
  alsoWritable,
  alsoReadable,
}: Contents): PathRules {
  const [config] = replaced.keys();
  if (config) {
    throw unsupported(
      `On macOS a sandbox cannot hide the credential in ${config}. Move that to a credential helper, or add the file to sandbox.read.`,
    );
  }
  const writable = [...disk.writable, ...alsoWritable, root.path];
  const rules = {
    hidden: unique([
      ...disk.own,
      ...disk.withheld.filter((path) => !isInAny(path, [...disk.own, ...disk.whole])),
    ]),
    // There, leave to write is no leave to read.
    readable: [
      ...disk.readable.paths.filter((path) => isInAny(path, disk.own)),
      ...disk.view.links.keys(),
      ...disk.whole,
      ...alsoReadable,
      ...writable,
    ],
    writable,
    guarded: [...guards.readOnly, ...Object.keys(guards.watched)],
    // Not the project, in which the user's own servers may listen.
    sockets: [root.path],
  };
  // The runtime would take such a path for a pattern.
  const withWildcard = Object.values(rules)
    .flat()
    .find((path) => /[*?[\]]/.test(path));
  if (!withWildcard) return rules;
  throw unsupported(
    `On macOS a sandbox cannot have a rule for ${withWildcard}, whose name has *, ? or [ ].`,
  );
}

/** The links that lead from the private root to all that is shown. */
export function linksOnMacOs(disk: Disk, root: PrivateRoot): [string, string][] {
  const { paths, has } = disk.readable;
  const isShown = (path: string) => has(path) || isInAny(path, disk.whole);
  const shown = [...paths, ...disk.whole].filter((path) => isInAny(path, disk.own));
  const targetOf = (path: string) => (isShown(real(path)) ? real(path) : root.at(real(path)));
  return [
    ...shown.map((path): [string, string] => [path, path]),
    ...disk.view.linksBeside(paths).map(([path]): [string, string] => [path, targetOf(path)]),
  ];
}
