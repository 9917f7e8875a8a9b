export * from "@anyagent/core";
export * from "@anyagent/execute";
export * from "./adapters.js";
