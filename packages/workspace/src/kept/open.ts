import { basename } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { allKeptFolders, KeptFolder } from "@anyagent/core/internal";
import { codeOf } from "../disk.js";
import { rethrow } from "../errors.js";
import { hasLabel, readLabel } from "./label.js";

/** Holds an item, so that it cannot be cleared. The id is only ever compared, so it is no path. */
async function hold(id: string): Promise<KeptFolder> {
  const unknown = new AnyAgentError(
    "InvalidOptions",
    `Nothing is kept with the id ${JSON.stringify(id)}. It may have been cleared, or applied and closed.`,
  );
  const path = allKeptFolders().find((each) => basename(each) === id && hasLabel(each));
  const work = path && readLabel(path);
  if (!work) throw unknown;
  const kept = new KeptFolder(work);
  await kept
    .inTurn(() => kept.hold())
    .catch((error) => Promise.reject(codeOf(error) === "ENOENT" ? unknown : error));
  return kept;
}

/** Gives a held item to `open`, and lets go of it if that fails. */
export async function openKept<T>(id: string, open: (kept: KeptFolder) => Promise<T>): Promise<T> {
  const kept = await hold(id).catch(rethrow);
  return open(kept).catch((error) => {
    kept.release();
    return rethrow(error);
  });
}

/** Deletes an item that its user has declined. */
export async function discard(kept: KeptFolder): Promise<void> {
  if (await kept.remove().catch(rethrow)) return;
  const message = `"${kept.work.id}" was not deleted, since it is still open elsewhere.`;
  throw new AnyAgentError("InvalidOptions", message, { keptAt: kept.path });
}
