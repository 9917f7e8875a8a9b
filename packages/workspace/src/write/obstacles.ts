import { ancestorsOf, type Disk } from "../disk.js";

/** What stands where these files must go, other than the things that are `leaving`. */
export function obstacles(disk: Disk, targets: string[], leaving: Set<string>): string[] {
  const inTheWay = targets.flatMap((path) => {
    const notFolders = ancestorsOf(path).filter((each) => !disk.isFolder(each) && disk.stat(each));
    return [...notFolders, ...disk.leaves(path)];
  });
  const stays = (path: string) => ![...ancestorsOf(path), path].some((each) => leaving.has(each));
  return [...new Set(inTheWay.map((path) => disk.spelling(path)))].filter(stays);
}
