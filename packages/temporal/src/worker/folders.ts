import { mkdir, mkdtemp, readdir, rm, stat, utimes } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { clearKept, listKept } from "@anyagent/workspace";

const prefix = "anyagent-job-";
const touchEveryMs = 60_000;
const abandonedAfterMs = 3_600_000;

/** What `until.protect` or a sandbox moved out of a clone is of no use without it. */
async function removeBackups(folder: string): Promise<void> {
  const backups = (await listKept()).filter(
    ({ kind, project }) => kind === "backup" && project.split(sep).includes(basename(folder)),
  );
  await clearKept(backups.map(({ id }) => id));
}

// A folder that cannot be removed must not cost the job its result.
const remove = (folder: string) =>
  Promise.allSettled([
    removeBackups(folder),
    rm(folder, { recursive: true, force: true, maxRetries: 3 }),
  ]);

/** Gives `work` a new private folder, and removes it afterwards. */
export async function inFolder<T>(parent: string, work: (folder: string) => Promise<T>) {
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(join(parent, prefix));
  const touch = () => utimes(folder, new Date(), new Date()).catch(() => {});
  const timer = setInterval(touch, touchEveryMs);
  try {
    return await work(folder);
  } finally {
    clearInterval(timer);
    await remove(folder);
  }
}

/** Removes the clones of workers that were killed. A live job keeps touching its own. */
export async function removeAbandoned(parent: string): Promise<void> {
  const names = await readdir(parent).catch(() => []);
  for (const name of names.filter((name) => name.startsWith(prefix))) {
    const stats = await stat(join(parent, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > abandonedAfterMs) await remove(join(parent, name));
  }
}
