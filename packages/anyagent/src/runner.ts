// An Agent takes coding agents by id.
import "./adapters.js";

export * from "@anyagent/runner";
