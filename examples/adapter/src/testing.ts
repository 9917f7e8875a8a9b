import type { Wiring } from "@anyagent/core";
import { toy } from "./index.js";

export const wiring: Wiring = {
  adapter: toy,
  setup: ({ url }) => ({ env: { TOY_URL: url } }),
  tools: {
    shell: (command) => ({ name: "sh", input: { command } }),
    write: (path, content) => ({ name: "write", input: { path, content } }),
    read: (path) => ({ name: "read", input: { path } }),
  },
  conformance: { model: { option: "large" }, settingsFiles: [], usage: [] },
};
