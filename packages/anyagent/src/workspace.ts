// `compete` takes agents by id.
import "./adapters.js";

export * from "@anyagent/workspace";
