import { AnyAgentError } from "@anyagent/core";
import { headOf } from "../commit/branch.js";
import { onDisk } from "../content.js";
import { Disk, toText } from "../disk.js";
import { someOf } from "../errors.js";
import { findProject } from "../project.js";
import { recordIn } from "../record/baseline.js";
import { compare, isSame, type State } from "../record/state.js";
import { foldersEmptiedBy } from "../write/merge.js";
import { settle } from "../write/recover.js";
import { transact } from "../write/transaction.js";
import type { Copy } from "./copy.js";
import { draftLedger, filesOf, joined, journalIn, overlayOf } from "./ledger.js";
import { findMeetings, makeRoom, resolve, type Writes } from "./update-plan.js";

async function lookAtProject({ project: { root }, baseline: { store } }: Copy) {
  const project = await findProject(root);
  if (project.root !== root) {
    const message = `Nothing was updated, since ${root} has become part of the repository at ${project.root}.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  await settle(root);
  const head = project.repository && (await headOf(root));
  const { state, repositories } = await recordIn(store, project, { withIgnored: false });
  return { state, head, nested: [...repositories.keys()] };
}

/** The agent may still be at work. */
function assertUntouched(disk: Disk, seen: State, paths: string[]): void {
  const touched = paths.filter((path) => {
    const [file, stats] = [seen.files.get(path), disk.file(path)];
    return file && (file.ctimeMs !== stats?.ctimeMs || file.size !== stats.size);
  });
  if (touched.length === 0) return;
  const message = `Nothing was updated, since these files of the copy changed meanwhile: ${someOf(touched.map(toText))}. Try again.`;
  throw new AnyAgentError("Invocation", message);
}

/** Merges the project's newer changes into a copy, which then counts as made from that project. */
export async function update(copy: Copy): Promise<void> {
  const { kept, ledger, markers, links, applied: common } = copy;
  const { store, project: own } = copy.baseline;
  const { state: project, head, nested } = await lookAtProject(copy);
  const projectDisk = new Disk(copy.project.root);
  // A file that the project has come to ignore is not deleted.
  const incoming = compare(common, project).filter(
    ({ path, after }) => after || !projectDisk.file(path),
  );
  const now = await copy.look();
  const preparedAt = (path: string) => copy.preparedAt(path, common.files.get(path));
  const meetings = await findMeetings(store, { common, copy: now, incoming, preparedAt });
  const updated = joined(ledger.updated, ledger.applied, overlayOf(incoming));
  await copy.store(filesOf(overlayOf(incoming)));

  const sides = meetings.flatMap(({ base, mine, theirs }) => [base, mine, theirs]);
  await store.withContents(sides, async (contents) => {
    const planned: Writes = new Map();
    for (const [n, { path }] of meetings.entries()) {
      const [base, mine, theirs] = contents.slice(3 * n, 3 * n + 3);
      for (const [at, content] of await resolve({ path, base, mine, theirs }, markers))
        planned.set(at, content);
    }
    await transact(
      own.root,
      async (commit) => {
        const disk = new Disk(own.root);
        for (const [path, content] of [...planned]) {
          const seen = now.files.get(path);
          if (content ? content.oid && isSame({ oid: "", ...content }, seen) : !seen)
            planned.delete(path);
          // The project now tracks a name that the copy has for an ignored thing.
          const unseen = content && !seen && disk.file(path);
          if (unseen) planned.set(markers.asideOf(path, "copy"), onDisk(disk, path, unseen));
        }
        makeRoom(planned, disk, project, markers);
        assertUntouched(disk, now, [...planned.keys()]);
        const writes = [...planned].map(([path, content]) => ({
          path,
          content: content && links.inward(path, content),
        }));
        const next = { ...ledger, updated, applied: [], head, nested, turned: [...links.turned] };
        commit({
          ...{ job: "update", writes, moves: [] },
          folders: foldersEmptiedBy(copy.project, writes),
          receipt: draftLedger(kept, next),
          // All of the agent's work is in what takes their place.
          existsElsewhere: () => true,
        });
      },
      journalIn(kept),
    );
  });
}
