import { symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ancestorsOf, KeptFolder, move } from "@anyagent/core/internal";
import { messageOf } from "@anyagent/core/protocol";
import { isInside, lstatOf, real } from "../paths.js";
import type { Report } from "../policy.js";
import type { FolderAccess } from "./folder-access.js";

/** A path that may not stay as it is, and the text or the link to put in its place. */
export interface Finding {
  path: string;
  text?: string;
  link?: string;
}

/** Through a link that the agent laid, the name could be any of the user's files. So the link goes. */
const withoutLinks = (finding: Finding): Finding => {
  const folders = ancestorsOf(dirname(finding.path)).reverse();
  const link = folders.find((folder) => real(folder) !== folder);
  return link ? { path: link } : finding;
};

/** Moves each finding to kept work, where `anyagent kept` lists it. Nothing is deleted. */
export function moveAside(
  findings: Iterable<Finding>,
  project: string,
  access: FolderAccess,
): Report[] {
  let kept: KeptFolder | undefined;
  function handle(finding: Finding): Report[] {
    const { path, text, link } = withoutLinks(finding);
    const name = JSON.stringify(path);
    try {
      if (!lstatOf(path)) return [];
      kept ??= new KeptFolder({ kind: "backup", project, unsafe: true });
      const to = join(kept.at("files"), isInside(path, project) ? relative(project, path) : path);
      for (const folder of [dirname(path), path]) access.open(folder);
      move(path, to);
      if (text !== undefined) writeFileSync(path, text, { flag: "wx" });
      if (link !== undefined) symlinkSync(link, path);
      const replaced = (text ?? link) === undefined ? "" : " A safe one took its place.";
      const message = `The sandbox moved ${name} to ${JSON.stringify(to)}, since it was written while the agent worked and could later run outside.${replaced} If it is yours, move it back.`;
      return [{ type: "moved", message }];
    } catch (error) {
      // Another sandbox in the same project was first.
      if ((error as NodeJS.ErrnoException).code === "ENOENT" && !lstatOf(path)) return [];
      const message = `${name} could later run outside the sandbox, and could not be moved aside: ${messageOf(error)}. Look at it before you work there.`;
      return [{ type: "stop", message }];
    }
  }
  const reports = Array.from(findings, handle).flat();
  kept?.release();
  return reports;
}
