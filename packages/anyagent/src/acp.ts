export * from "@anyagent/acp";
