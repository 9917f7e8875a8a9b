// What the sandbox shares with this package. It is not for programs, and may change at any time.
export { hold, holderOf, letGo } from "./holder.js";
export { KeptFolder, keptRoots } from "./kept.js";
