export * from "@anyagent/core/errors";
