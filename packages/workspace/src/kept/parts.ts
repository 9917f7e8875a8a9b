// The parts of a folder of kept work. The manual names them.
export const copyPart = "copy";
export const patchPart = "changes.patch";
export const filesPart = "files";
export const ignoredPart = "ignored";
