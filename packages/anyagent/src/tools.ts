export * from "@anyagent/tools";
