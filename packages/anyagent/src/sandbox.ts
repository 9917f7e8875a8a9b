export * from "@anyagent/sandbox";
