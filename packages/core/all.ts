// What the build puts into one file. See tsup.config.mjs.
export * from "./src/adapter.js";
export { AnyAgentError } from "./src/errors/error.js";
export * from "./src/index.js";
export * from "./src/internal.js";
