import { type Wiring, words } from "@anyagent/core/adapter";
import { continueCli } from "./index.js";
import { livedInHomes, ownSetup } from "./testing-homes.js";

export const wiring: Wiring = {
  adapter: continueCli,
  pinned: { package: "@continuedev/cli", version: "1.5.47", bin: ".bin/cn" },
  setup: ({ url, key }) => ({
    env: {},
    files: {
      ".continue/config.yaml": JSON.stringify({
        name: "Scripted",
        version: "1.0.0",
        schema: "v1",
        models: [
          {
            name: "Scripted",
            provider: "openai",
            model: "scripted",
            apiBase: `${url}/v1`,
            apiKey: key,
          },
        ],
      }),
    },
  }),
  tools: {
    shell: (command) => ({ name: "Bash", input: { command } }),
    write: (filepath, content) => ({ name: "Write", input: { filepath, content } }),
    read: (filepath) => ({ name: "Read", input: { filepath } }),
    edit: (file_path, old_string, new_string) => ({
      name: "Edit",
      input: { file_path, old_string, new_string },
    }),
  },
  conformance: {
    slashCommand: "/compact",
    instructions: {
      project: [".continue/rules/a.md"],
      home: ".continue/rules/own.md",
      homeSkills: ".continue/skills",
    },
    settingsFiles: [".continue/config.yaml", ".continue/permissions.yaml"],
    // Where there is no permissions file, every start of `cn` writes one with three empty lists.
    meaningOf: (_name, text) => text.replace(/^(#.*|\w+: \[\]|\(missing\))$/gm, "").trim(),
    usage: ["tokens"],
    livedInHomes,
    ownSetup,
    faults: {
      offeredTools: words(`
        Bash CheckBackgroundJob Checklist Edit Fetch List MultiEdit Read Search Skills Write`),
      untold: ["exit-code"],
    },
  },
};
