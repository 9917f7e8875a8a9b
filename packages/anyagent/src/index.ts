export * from "@anyagent/core";
export * from "./adapters.js";
