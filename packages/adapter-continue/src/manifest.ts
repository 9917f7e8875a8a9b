import type { AdapterManifest } from "@anyagent/core/adapter";

export const manifest: AdapterManifest = {
  meta: {
    id: "continue",
    name: "Continue",
    aliases: ["cn"],
    bin: ["cn"],
    ambiguous: { cn: "Continue CLI" },
    packages: ["@continuedev/cli"],
    install: "npm install -g @continuedev/cli",
    skillDirs: [".continue/skills", ".claude/skills"],
    settingsPaths: [".continue"],
  },
  versions: { oldest: "1.5.47" },
  capabilities: {
    attachments: "emulated",
    sandbox: "emulated",
    streaming: "native",
    maxTurns: "emulated",
    maxTokens: "emulated",
  },
  emulates: ["trustProject"],
  caveats: {
    slashCommands: "Without its terminal UI, it expands neither a skill nor a file in the prompt.",
    trustProject:
      "Its file tools cannot open the project's instruction files, .continue, .claude or .env, though its shell can.",
    sandbox:
      "Continue cannot be asked to renew a sign-in, so its token is used until it expires. Then run `cn` once outside a sandbox.",
    maxTokens: "It names its model only in a reply, so a price for another is found only then.",
    answer: "A command that fails without writing to stderr is not reported as an error.",
  },
};
