import { type Adapter, defineAdapter, register } from "@anyagent/core/adapter";
import { parser } from "./events.js";
import { invocation } from "./launch.js";
import { authStatus, models } from "./probes.js";

/** The adapter for Google's Antigravity CLI, 1.1.15 or later. Importing this package registers it. */
export const antigravity = (): Adapter =>
  defineAdapter({
    meta: {
      id: "antigravity",
      name: "Antigravity",
      bin: ["agy"],
      installDirs: ["%LOCALAPPDATA%/agy/bin"],
      install: "curl -fsSL https://antigravity.google/cli/install.sh | bash",
      installOnWindows: "irm https://antigravity.google/cli/install.ps1 | iex",
      upgrade: "agy update",
      signIn: "agy",
      skillDirs: [".agents/skills"],
    },
    capabilities: {
      model: "native",
      effort: "native",
      attachments: "emulated",
      structuredOutput: "native",
      resume: "native",
      authStatus: "native",
      models: "native",
      streaming: "native",
      maxTurns: "emulated",
    },
    caveats: {
      answer:
        "Antigravity does not say whether a token limit or a filter cut an answer short, or whether a command failed.",
      effort: "Needs a model id that has no effort in it.",
      readOnly: "Its plan mode and its sandbox both let writes through.",
    },
    efforts: ["low", "medium", "high", "xhigh", "max"],
    // The root must be an object, and schemas that refer to their own parts have failed.
    nativeSchema: ({ $schema: _dialect, ...schema }) =>
      schema.type === "object" && !JSON.stringify(schema).includes('"$ref"') ? schema : undefined,
    invocation,
    parser,
    authStatus,
    models,
  });

register(antigravity);

declare module "@anyagent/core/adapter" {
  interface KnownAgents {
    antigravity: true;
  }
}
