import type { Wiring } from "@anyagent/core/adapter";
import { duet } from "./index.js";

export const wiring: Wiring = {
  adapter: duet,
  setup: ({ url }) => ({ env: { DUET_URL: url } }),
  tools: {
    shell: (script) => ({ name: "sh", input: { script } }),
    write: (file, content) => ({ name: "write", input: { file, content } }),
    read: (file) => ({ name: "read", input: { file } }),
  },
  conformance: { model: { option: "large" }, settingsFiles: [], usage: [] },
};
