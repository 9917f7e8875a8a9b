import { defineTools } from "@anyagent/core/adapter";

export const toolCall = defineTools({
  names: { sh: "bash" },
  commandField: "script",
  pathFields: ["file"],
});
