// The parts of a folder of kept work. The manual names them.
export const copyPart = "copy";
export const patchPart = "changes.patch";
export const filesPart = "files";
export const ignoredPart = "ignored";
export const beforePart = "before";
export const shownParts = [copyPart, patchPart, filesPart, ignoredPart, beforePart, "after"];

// What AnyAgent needs to open an item again. It lies outside the copy, and a sandbox hides it.
export const recordPart = "record";
/** A snapshot, or a copy as the agent got it. */
export const baselinePart = `${recordPart}/baseline`;
/** What the files in `filesPart` were made from. */
export const editsPart = `${recordPart}/edits`;
